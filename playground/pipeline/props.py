"""The props that the recipe's rules put on the land."""

from collections.abc import Hashable
from dataclasses import dataclass

from playground.core.stages import Reader, stage
from playground.generators.scatter.props import PropLayer, Surroundings, place_props
from playground.pipeline.fields import FieldStages
from playground.pipeline.part import Part
from playground.pipeline.places import PlaceStages
from playground.pipeline.surface import SurfaceStages
from playground.recipe.model import Recipe


def _placement(recipe: Recipe) -> Hashable:
    """What moves or sizes a prop."""
    return tuple(
        prop.values_but("name", "colour", "value", "blocks_travel", "blocks_sight")
        for prop in recipe.props
    )


@dataclass(frozen=True, eq=False)
class PropStages(Part):
    surface: SurfaceStages
    places: PlaceStages
    fields: FieldStages

    @stage(PlaceStages.forest, _placement)
    def layers(self) -> tuple[PropLayer, ...]:
        """For each of the recipe's props: their points, sizes, heights and rotations."""
        surroundings = Surroundings(
            self.surface.ground,
            self.surface.at_sea(),
            self.places.taken,
            self.places.forest,
            self.fields.cells_where,
            self.fields.samples_where,
        )
        return tuple(place_props(surroundings, self.recipe))

    def layers_with(self, trait: str) -> list[PropLayer]:
        """If no prop has this trait, none is placed."""
        props = enumerate(self.recipe.props)
        return [self.layers[number] for number, prop in props if getattr(prop, trait)]


def props_with(trait: str) -> Reader:
    """What a stage reads if it uses only the props that have this."""

    def read(recipe: Recipe) -> Hashable:
        values = tuple(getattr(prop, trait) for prop in recipe.props)
        return any(values) and (values, _placement(recipe))

    return read
