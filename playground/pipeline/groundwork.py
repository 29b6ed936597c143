"""What props do to the ground round them: their paths, and what must make way for those."""

from dataclasses import dataclass, replace

import numpy as np

from playground.core.arrays import Floats, Mask, Points
from playground.core.shapes import strokes_along
from playground.core.stages import stage
from playground.generators.detail.footings import BANK
from playground.generators.pathfinding import NOWHERE
from playground.generators.scatter.forest import Trees
from playground.generators.scatter.paths import lay_paths
from playground.generators.scatter.roads import Roads, path_costs
from playground.generators.scatter.surroundings import PropLayer
from playground.generators.terrain.ground import discs
from playground.generators.terrain.outlines import distances_from
from playground.pipeline.part import Part, only_if
from playground.pipeline.places import PlaceStages
from playground.pipeline.relations import RelationStages
from playground.pipeline.travel import TravelStages
from playground.recipe.model import Recipe
from playground.recipe.relations import references

# As a share of a road's width.
_PATH_WIDTH = 0.5


def _works(recipe: Recipe) -> tuple[tuple[bool, bool, bool], ...]:
    return tuple((each.has_path, each.levels_ground, each.is_clutter) for each in recipe.props)


def has_groundwork(recipe: Recipe) -> bool:
    return any(prop.has_path or prop.levels_ground for prop in recipe.props)


groundwork_inputs = only_if(has_groundwork, RelationStages.layers, TravelStages.by_cell, _works)


@dataclass(frozen=True, eq=False)
class GroundworkStages(Part):
    """They give the roads, trees and props that are shown. Nothing placed or timed reads them."""

    places: PlaceStages
    travel: TravelStages
    relations: RelationStages

    @stage(PlaceStages.taken, groundwork_inputs)
    def paths(self) -> tuple[tuple[Points | None, ...], ...]:
        """For each layer that has paths, each prop's line, twins aside. None if it has no way."""
        if not (layers := self.relations.layers_with("has_path")):
            return ()
        movement, places, copies = self.travel.by_cell, self.places, self.recipe.symmetry.copies
        on_road = movement.ground.touched_by([places.ways]) & movement.passable
        costs = path_costs(
            movement.ground, movement.passable & ~movement.at_sea, places.taken & ~on_road
        )
        starts = [layer.points[::copies] for layer in layers]
        # A prop may block travel, but not its own path.
        blocking = self.relations.layers_with("blocks_travel")
        for layer in (each for each in layers if each in blocking):
            costs[movement.ground.under_discs(layer.points, layer.sizes / 2) & ~movement.at_sea] = 1
        lines = iter(lay_paths(movement.ground, costs, on_road, np.concatenate(starts)))
        return tuple(tuple(next(lines) for _ in points) for points in starts)

    @property
    def _lines(self) -> list[Points]:
        found = (line for layer in self.paths for line in layer if line is not None)
        return [twin for line in found for twin in self.recipe.symmetry.images(line)]

    @stage(paths)
    def _path_strokes(self) -> Floats:
        half_width = _PATH_WIDTH * self.recipe.towns.road_width / 2
        return strokes_along(self._lines, half_width, self.places.surface.ground.period)

    @stage(paths)
    def roads(self) -> Roads:
        """With the paths, after the generated roads."""
        roads, lines, at = self.places.roads, self._lines, len(self.places.roads.generated)
        width = _PATH_WIDTH * self.recipe.towns.road_width
        return replace(
            roads,
            lines=(*roads.lines[:at], *lines, *roads.lines[at:]),
            joins=(*roads.joins[:at], *[(NOWHERE, NOWHERE)] * len(lines), *roads.joins[at:]),
            widths=(*roads.widths[:at], *[width] * len(lines), *roads.widths[at:]),
            strokes=np.concatenate([roads.strokes, self._path_strokes]),
        )

    @property
    def ways(self) -> Floats:
        """The strokes of all roads, streets, squares and paths."""
        return np.concatenate([self.places.ways, self._path_strokes])

    @property
    def footings(self) -> tuple[Points, Floats]:
        """The middles and radii of the ground that props level."""
        layers = self.relations.layers_with("levels_ground")
        points = np.concatenate([np.empty((0, 2)), *(layer.points for layer in layers)])
        return points, np.concatenate([np.empty(0), *(layer.sizes / 2 for layer in layers)])

    def _is_clear(self, points: Points, radii: Floats) -> Mask:
        ground, (middles, own) = self.places.surface.ground, self.footings
        strokes = np.concatenate([self._path_strokes, discs(middles, own * (1 + BANK))])
        is_near = ground.touched_by([strokes + np.array([0, 0, radii.max(initial=0)])])
        is_clear = ~is_near[ground.cells_at(points)]
        is_clear[~is_clear] = distances_from(strokes, points[~is_clear], ground) > radii[~is_clear]
        return np.asarray(is_clear)

    @stage(PlaceStages.forest, groundwork_inputs)
    def forest(self) -> Trees:
        trees = self.places.forest
        if not has_groundwork(self.recipe):
            return trees
        kept = self._is_clear(trees.points, trees.trunks)
        return Trees(*(values[kept] for values in vars(trees).values()))

    @stage(RelationStages.layers, groundwork_inputs)
    def layers(self) -> tuple[PropLayer, ...]:
        """For each of the recipe's props: their points, sizes, heights and rotations."""
        layers, props = self.relations.layers, self.recipe.props
        if not has_groundwork(self.recipe):
            return layers
        measured, copies = {*sum(references(props), ())}, self.recipe.symmetry.copies
        return tuple(
            layer.where(
                self._is_clear(layer.points[::copies], layer.sizes[::copies] / 2).repeat(copies)
            )
            if prop.is_clutter and number not in measured
            else layer
            for number, (prop, layer) in enumerate(zip(props, layers, strict=True))
        )

    def layers_with(self, trait: str) -> list[PropLayer]:
        """If no prop has this trait, none is placed."""
        return [
            self.layers[at] for at, prop in enumerate(self.recipe.props) if getattr(prop, trait)
        ]
