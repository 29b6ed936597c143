"""The first round of props: those that go by the land alone, and by one another."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache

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

_MOVING_NOTHING = (
    "name",
    "colour",
    "value",
    "blocks_travel",
    "blocks_sight",
    "has_path",
    "levels_ground",
)


def placement(last: Round) -> Reader:
    """What moves or sizes a prop, up to this round."""

    def read(recipe: Recipe) -> Hashable:
        cell, by_tile = recipe.scale.tile_width / WORKING_SIZE, recipe.layout.by_tile
        values, reads_fine_shore = _placement(recipe.props, rounds_of(recipe), last, by_tile, cell)
        return values, reads_fine_shore and SurfaceStages.full.key(recipe)

    return read


# Every frame of a drag asks for this many times.
@lru_cache(maxsize=32)
def _placement(
    props: tuple[Prop, ...], rounds: tuple[Round, ...], last: Round, by_tile: bool, cell: float
) -> tuple[Hashable, bool]:
    """With whether any of those layers goes by the finished land's shore."""
    own = {at: prop for at, prop in enumerate(props) if rounds[at] <= last}
    values = [
        (at, prop.values_but(*_MOVING_NOTHING), rounds[at], by_tile and bool(prop.value))
        for at, prop in own.items()
    ]
    fine = {rule.name for prop in own.values() for rule in prop.fine_rules(cell)}
    return (*values, len(props), references(props)), not fine.isdisjoint(SHORES)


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
