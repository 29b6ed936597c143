"""The fields that follow from what is placed, and the props that rules put on the land."""

from collections.abc import Hashable

import numpy as np

from playground.core.arrays import Field, Mask, Points
from playground.core.stages import Reader, stage
from playground.generators.detail.bounds import BOUNDED_FIELDS
from playground.generators.scatter.props import PropLayer, Surroundings, place_props
from playground.generators.terrain.ground import (
    any_corner,
    at_samples,
    degrees_of,
    every_corner,
    gradients,
)
from playground.pipeline.weathering import WeatheringStages
from playground.recipe.model import Recipe
from playground.recipe.rules.fields import BiomeRule, FieldRule, is_distance, known_field
from playground.recipe.rules.parsing import Rule


def _placement(recipe: Recipe) -> Hashable:
    """What moves or sizes a prop."""
    others = ("name", "colour", "value", "blocks_travel", "blocks_sight")
    return tuple(prop.values_but(*others) for prop in recipe.props)


class PropStages(WeatheringStages):
    def field(self, name: str) -> np.ndarray:
        """A value for each sample of the working grid. The names are those that rules use."""
        match known_field(str(name)):
            case "height":
                return self.ground.heights * np.float32(self.height_scale)
            case "slope":
                steepness, wrap = self.height_scale / self.cell_width, self.ground.wrap
                return degrees_of(gradients(self.ground.heights, steepness, wrap))
        return super().field(name)

    def _corners_of(self, cells: Mask) -> Mask:
        return at_samples(cells.astype(np.float32), self.ground.wrap) > 0

    @stage(WeatheringStages._woods)
    def _forest(self) -> Field:
        return self.recipe.symmetry.copied(at_samples(self._woods.by_cell(), self.ground.wrap))

    @stage(WeatheringStages._woods)
    def _to_wood_edge(self) -> Field:
        is_wood = self._woods.by_cell() > 0
        edge = self._corners_of(is_wood) & self._corners_of(~is_wood)
        return self._metres_to(self.recipe.symmetry.copied(edge))

    @stage(WeatheringStages.towns)
    def _to_road(self) -> Field:
        return self._metres_to(self.ground.samples_in(self.ways))

    @stage(WeatheringStages._settled)
    def _to_town(self) -> Field:
        return self._metres_to(self._corners_of(self._settled))

    def _holds(self, rule: FieldRule) -> Mask:
        """The cells all over which it does, or for a distance those at a corner of which."""
        if isinstance(rule, BiomeRule):
            is_named = np.isin(self.biomes, rule.numbers(self.recipe.biome_names))
            return every_corner(is_named != rule.is_negated)
        if rule.name in BOUNDED_FIELDS:
            return self._ground_meets(rule)
        corners = any_corner if is_distance(rule) else every_corner
        return corners(self._holds_at_samples(rule))

    def _holds_at_samples(self, rule: Rule) -> Mask:
        return rule.holds(self.field(rule.name))

    @stage(WeatheringStages.forest, _placement)
    def prop_layers(self) -> tuple[PropLayer, ...]:
        """For each of the recipe's props: their points, sizes, heights and rotations."""
        ground = self.ground
        parts = ground, ground.at_sea(self.waters), self._taken, self.forest
        around = Surroundings(*parts, self._holds, self._holds_at_samples)
        return tuple(place_props(around, self.recipe))

    @property
    def props(self) -> dict[str, Points]:
        """By name, each layer's (n, 2) positions in metres."""
        layers = zip(self.recipe.props, self.prop_layers, strict=True)
        return {prop.name: layer.points for prop, layer in layers}

    def _layers_with(self, trait: str) -> list[PropLayer]:
        """If no prop has it, none is placed to find that out."""
        props = enumerate(self.recipe.props)
        return [self.prop_layers[number] for number, prop in props if getattr(prop, trait)]


def props_with(trait: str) -> Reader:
    """What a stage reads if it uses only the props that have this."""

    def read(recipe: Recipe) -> Hashable:
        values = tuple(getattr(prop, trait) for prop in recipe.props)
        return any(values) and (values, _placement(recipe))

    return read
