"""What each sort of thing looks like: a built-in shape or the user's model, with its variants."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from playground.core.arrays import Floats
from playground.recipe.model import Recipe
from playground.recipe.sections.embedded import MAX_VARIANTS, size_of, unpack_model
from playground.recipe.sections.props import PROP_SHAPES, Prop
from playground.recipe.sections.species import MAX_SPECIES, SPECIES
from playground.scene.forms import FORMS, Base
from playground.scene.meshes import box
from playground.scene.models.houses import STYLES, house_model
from playground.scene.models.model import Model
from playground.scene.models.own import Fit, foot_radius, own_model
from playground.scene.models.pieces import PIECES
from playground.scene.models.props import SOLID_SHAPES, prop_model
from playground.scene.models.trees import tree_model
from playground.scene.models.works import WORKS

_TREE_VARIANTS, _PROP_VARIANTS = 4, 3
# Each look has a slot that does not depend on the others, so a draft can borrow placed things.
_HOUSE = len(WORKS) + len(PIECES)
_FIRST_SPECIES = _HOUSE + 1
_FIRST_PROP = _FIRST_SPECIES + len(SPECIES) + MAX_SPECIES


@dataclass(frozen=True)
class Look:
    """It is quick to make and to compare. Its meshes are built when they are first asked for."""

    name: str
    slot: int
    shape: str
    """A built-in one. With a model of the user's, it only says what sort of thing that is."""
    colour: str = ""
    model: str = ""
    size: tuple[float, float, float] = (1, 1, 1)
    """The proportions of its objects: width, height and depth."""
    is_piece: bool = False
    """Of a dungeon."""

    @property
    def count(self) -> int:
        """Of its variants."""
        if self.model:
            return len(unpack_model(self.model))
        if self.is_piece:
            return PIECES[self.shape].variants
        if self.shape in WORKS:
            return WORKS[self.shape][1]
        if self.shape == "house":
            return len(STYLES)
        return _TREE_VARIANTS if self.shape in SPECIES else _PROP_VARIANTS

    @property
    def models(self) -> tuple[Model, ...]:
        return _models_of(replace(self, name="", slot=0, colour="" if self.model else self.colour))

    @property
    def base(self) -> Base:
        return Base(0, max(map(foot_radius, self.models))) if self.model else FORMS[self.shape].base

    def variants_of(self, headings: Floats, widths: Floats) -> np.ndarray:
        """Which variant each object has. A game can work it out from the object's own row."""
        return np.floor(headings + 100 * widths).astype(np.intp) % self.count

    def number_of(self, variant: int) -> int:
        return self.slot * MAX_VARIANTS + variant


@lru_cache(maxsize=128)
def _models_of(look: Look) -> tuple[Model, ...]:
    make = _own_model if look.model else _built_in_model
    return tuple(make(look, variant) for variant in range(look.count))


def _built_in_model(look: Look, variant: int) -> Model:
    if look.is_piece:
        return PIECES[look.shape].model(variant)
    if look.shape in SPECIES:
        return tree_model(look.shape, look.colour, variant)
    if look.shape in PROP_SHAPES:
        return prop_model(look.shape, look.colour, look.size[1], variant)
    return house_model(variant) if look.shape == "house" else WORKS[look.shape][0](variant)


def _own_model(look: Look, variant: int) -> Model:
    surfaces, size = unpack_model(look.model)[variant], np.array(look.size)
    if look.is_piece:
        piece = PIECES[look.shape]
        fit: Fit = "stretch" if piece.is_block else "height"
        return own_model(surfaces, size, fit, piece.is_solid)
    if look.shape in SPECIES:
        return own_model(surfaces, size, "height", is_solid=True)
    model = own_model(surfaces, size, "plot", look.shape in SOLID_SHAPES)
    if look.shape != "house":
        return model
    low, high = model.vertices.min(axis=0), model.vertices.max(axis=0)
    return replace(model, solid=box((low + high) / 2, (high - low).clip(1e-3) / 2))


WORK_LOOKS = {name: Look(name, slot, name) for slot, name in enumerate(WORKS)}


def house_look(recipe: Recipe) -> Look:
    if not (model := recipe.art.house):
        return Look("house", _HOUSE, "house")
    width, height, depth = size_of(unpack_model(model)[0]).tolist()
    return Look("house", _HOUSE, "house", model=model, size=(width, height, depth))


def tree_looks(recipe: Recipe) -> tuple[Look, ...]:
    return tuple(
        Look(each.name, slot, each.shape, each.colour, each.model, (1, each.tallness / 2, 1))
        for slot, each in enumerate(recipe.tree_species, _FIRST_SPECIES)
    )


def prop_look(number: int, prop: Prop) -> Look:
    size = 1, prop.tallness, 1
    return Look(prop.name, _FIRST_PROP + number, prop.shape, prop.colour, prop.model, size)


def piece_looks(recipe: Recipe) -> dict[str, Look]:
    return {
        name: Look(name, slot, name, "", getattr(recipe.art.pieces, name), piece.size, True)
        for slot, (name, piece) in enumerate(PIECES.items(), len(WORKS))
    }


def figure_looks(recipe: Recipe) -> tuple[Look, ...]:
    """The species and then the props, in the order in which endless land numbers its kinds."""
    return *tree_looks(recipe), *(prop_look(*each) for each in enumerate(recipe.layers))


def land_looks(recipe: Recipe) -> tuple[Look, ...]:
    """Of all that can stand on its land."""
    return *WORK_LOOKS.values(), house_look(recipe), *figure_looks(recipe)
