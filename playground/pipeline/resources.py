"""Resources are the props that have a value. A recipe with none gets one layer of its own."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Mask, Points, read_only
from playground.core.stages import stage
from playground.core.text import tr
from playground.pipeline.access import AccessStages
from playground.pipeline.land import LandStages
from playground.pipeline.part import Part
from playground.pipeline.places import PlaceStages
from playground.pipeline.props import PropStages, props_with
from playground.play.tactics.standings import Assets, access_cells, count_assets
from playground.play.tactics.starts import spread_resources
from playground.recipe.labels import item_label
from playground.recipe.model import Recipe


class ResourceKind(NamedTuple):
    name: str
    colour: str
    value: int

    @property
    def label(self) -> str:
        """In the language of the page."""
        return tr("resource") if self == DEFAULT_RESOURCE else item_label("props", self.name)


class ResourceLayer(NamedTuple):
    points: Points
    value: int


DEFAULT_RESOURCE = ResourceKind("resource", "#ffd21f", 1)


def resource_kinds(recipe: Recipe) -> list[ResourceKind]:
    valued = (prop for prop in recipe.props if prop.value)
    return [ResourceKind(p.name, p.colour, p.value) for p in valued] or [DEFAULT_RESOURCE]


@dataclass(frozen=True, eq=False)
class ResourceStages(Part):
    land: LandStages
    places: PlaceStages
    props: PropStages
    access: AccessStages

    @stage(AccessStages.reachable, props_with("value"), "players.resource_spacing")
    def layers(self) -> tuple[ResourceLayer, ...]:
        """One for each of `resource_kinds`."""
        values = (prop.value for prop in self.recipe.props if prop.value)
        points = (layer.points for layer in self.props.layers_with("value"))
        own = tuple(map(ResourceLayer, points, values))
        return own or (ResourceLayer(self._spread(), DEFAULT_RESOURCE.value),)

    def _spread(self) -> Points:
        movement, players = self.access.movement, self.recipe.players
        built, seed = self.places.built, self._seed("players")
        return spread_resources(movement, built, self.access.preferred, players, seed)

    @property
    def points(self) -> Points:
        return read_only(np.concatenate([layer.points for layer in self.layers]))

    @stage(layers)
    def reached(self) -> tuple[Mask, ...]:
        """For each layer, those that some player can work."""
        found = (access_cells(self.access.movement, layer.points) for layer in self.layers)
        return tuple(is_near & self.access.reachable.flat[cells] for cells, is_near in found)

    @stage(layers)
    def assets(self) -> Assets:
        values = [np.full(len(layer.points), float(layer.value)) for layer in self.layers]
        movement, waters = self.access.movement, self.land.waters
        return count_assets(movement, waters, self.points, np.concatenate(values))
