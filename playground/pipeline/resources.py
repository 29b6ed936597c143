"""Resources are the props that have a value. A recipe with none gets one layer of its own."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Indices, Points
from playground.core.stages import stage
from playground.core.text import tr
from playground.pipeline.access import AccessStages
from playground.pipeline.board import BoardStages, early_placement
from playground.pipeline.land import LandStages
from playground.pipeline.part import Part
from playground.pipeline.places import PlaceStages
from playground.pipeline.props import props_with
from playground.play.tactics.standings import Assets, count_assets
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
NO_RESOURCE = -1
Resources = tuple[ResourceLayer, ...]
"""One for each of `resource_kinds`."""


def resource_kinds(recipe: Recipe) -> list[ResourceKind]:
    valued = (prop for prop in recipe.layers if prop.value)
    return [ResourceKind(p.name, p.colour, p.value) for p in valued] or [DEFAULT_RESOURCE]


@dataclass(frozen=True, eq=False)
class EarlyResourceStages(Part):
    """The resources that are there when the starts are chosen."""

    land: LandStages
    places: PlaceStages
    board: BoardStages
    access: AccessStages

    @stage(AccessStages.reachable, props_with("value", early_placement), "players.resource_spacing")
    def layers(self) -> Resources:
        values = {number: prop.value for number, prop in enumerate(self.recipe.props) if prop.value}
        if not values:
            return (ResourceLayer(self._spread(), DEFAULT_RESOURCE.value),)
        points = {number: layer.points for number, layer in self.board.placed}
        return tuple(
            ResourceLayer(points.get(at, np.empty((0, 2))), value) for at, value in values.items()
        )

    def _spread(self) -> Points:
        movement, players = self.access.movement, self.recipe.players
        built, seed = self.places.built, self._seed("players")
        points = spread_resources(movement, built, self.access.preferred, players, seed)
        if not self.recipe.layout.by_tile:
            return points
        board = self.board.board
        tiles = np.unique(board.twins.min(axis=0)[board.numbers_at(points)])
        usable = tiles[board.usable(in_water=False)[tiles]]
        return self.recipe.symmetry.interleaved(board.anchors[usable])

    @stage(layers)
    def assets(self) -> Assets:
        return self.assets_of(self.layers)

    def assets_of(self, layers: Resources) -> Assets:
        values = [np.full(len(layer.points), float(layer.value)) for layer in layers]
        points = np.concatenate([layer.points for layer in layers])
        return count_assets(self.access.movement, self.land.waters, points, np.concatenate(values))

    def by_tile(self, layers: Resources) -> Indices:
        """Each tile's most valuable resource, as a place among the layers; or `NO_RESOURCE`."""
        found = np.full(self.board.water.shape, NO_RESOURCE, np.int32)
        for number, layer in sorted(enumerate(layers), key=lambda each: each[1].value):
            found[self.board.tiles_of(layer.points)] = number
        return found.ravel()

    def yields_with(self, layers: Resources) -> Indices:
        """Each tile's: its biome's and its resource's, or 0 if it cannot be used."""
        values = np.array([*(layer.value for layer in layers), 0], np.int32)
        return np.asarray(
            self.board.bare_yields() + values[self.by_tile(layers)] * self.board.board.can_use()
        )
