"""The first round of props: those that go by the land alone, and by one another."""

from collections.abc import Hashable
from dataclasses import dataclass

from playground.core.stages import Reader, stage
from playground.generators.scatter.props import Placed, place_round
from playground.generators.scatter.surroundings import PropLayer, Surroundings
from playground.generators.terrain.noise import WORKING_SIZE
from playground.pipeline.all_fields import AllFields
from playground.pipeline.fields import FieldStages
from playground.pipeline.part import Part
from playground.pipeline.places import PlaceStages
from playground.pipeline.surface import SurfaceStages
from playground.recipe.model import Recipe
from playground.recipe.relations import Round, references, rounds_of
from playground.recipe.rules.fields import SHORES
from playground.recipe.sections.props import Prop

_UNPLACING = "name", "colour", "value", "blocks_travel", "blocks_sight", "has_path", "levels_ground"


def placement(last: Round) -> Reader:
    """What moves or sizes a prop, up to this round."""

    def read(recipe: Recipe) -> Hashable:
        rounds, by_tile = rounds_of(recipe), recipe.layout.by_tile
        own = [(prop, turn) for prop, turn in zip(recipe.props, rounds, strict=True)]
        values = tuple(
            turn <= last and (prop.values_but(*_UNPLACING), turn, by_tile and bool(prop.value))
            for prop, turn in own
        )
        needs_detail = any(_hugs_a_shore(prop, recipe) for prop, turn in own if turn <= last)
        return values, references(recipe.props), needs_detail and SurfaceStages.full.key(recipe)

    return read


def _hugs_a_shore(prop: Prop, recipe: Recipe) -> bool:
    cell = recipe.scale.tile_width / WORKING_SIZE
    return any(rule.name in SHORES for rule in prop.fine_rules(cell))


_first_placement = placement(Round.FIRST)


@dataclass(frozen=True, eq=False)
class PropStages(Part):
    surface: SurfaceStages
    places: PlaceStages
    fields: FieldStages

    @property
    def surroundings(self) -> Surroundings:
        return Surroundings(
            self.surface.ground,
            self.surface.at_sea(),
            self.places.taken,
            lambda: self.places.verges,
            self.places.forest,
            lambda layers: AllFields(self.fields, lambda: layers, {}),
        )

    @stage(PlaceStages.forest, _first_placement)
    def placed(self) -> Placed:
        return place_round(Round.FIRST, self.surroundings, self.recipe)

    def layers_with(self, trait: str) -> list[PropLayer]:
        """If no prop of this round has the trait, none is placed."""
        numbers = [at for at, prop in enumerate(self.recipe.props) if getattr(prop, trait)]
        return [
            dict(self.placed)[at] for at in numbers if rounds_of(self.recipe)[at] is Round.FIRST
        ]


def props_with(trait: str, placing: Reader = _first_placement) -> Reader:
    """What a stage reads if it uses only the props that have this."""

    def read(recipe: Recipe) -> Hashable:
        values = tuple(getattr(prop, trait) for prop in recipe.props)
        return any(values) and (values, placing(recipe))

    return read
