"""Every field, with those that measure from what has been placed so far."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Mask, Points, with_border
from playground.core.resampling import bilinear
from playground.generators.scatter.surroundings import Layers
from playground.generators.terrain.distances import distances_to
from playground.generators.terrain.ground import Ground, any_corner, at_cells, discs
from playground.generators.terrain.outlines import distances_from
from playground.pipeline.fields import FieldStages
from playground.recipe.rules.fields import LAYER, FieldRule, is_distance
from playground.recipe.rules.parsing import Rule

# In cells: the most by which a distance on the grid differs from the exact one. It is not
# round, or rounding would decide the many distances that are.
_ERROR = 3.1


@dataclass(frozen=True, eq=False)
class AllFields:
    first: FieldStages
    layers: Callable[[], Layers]
    """The props so far."""
    late: Mapping[str, Callable[[], np.ndarray]]
    """Once there are starts: the `reachable` cells, and the points that `to_` fields measure to."""

    @property
    def _ground(self) -> Ground:
        return self.first.surface.ground

    def _targets(self, name: str) -> Points | None:
        if name.startswith(LAYER):
            fields = [prop.field for prop in self.first.recipe.props]
            return self.layers()[fields.index(name)].points
        return self.late[name]() if name in ("to_start", "to_entrance") else None

    def field(self, name: str) -> np.ndarray:
        """A value for each sample of the working grid."""
        ground = self._ground
        if name == "reachable":
            return any_corner(with_border(self.late[name](), ground.wrap)).astype(np.float32)
        if (targets := self._targets(name)) is None:
            return self.first.field(name)
        samples = np.zeros(ground.heights.shape, np.bool_)
        samples[self._samples_at(targets)] = True
        return distances_to(samples, ground.wrap) * np.float32(ground.spacing)

    def _samples_at(self, points: Points) -> tuple[np.ndarray, ...]:
        return tuple((points[:, ::-1] / self._ground.spacing).round().astype(np.intp).T)

    def sampled(self, name: str, points: Points) -> np.ndarray:
        """The value of the nearest sample."""
        return np.asarray(self.field(name)[self._samples_at(points)])

    def at(self, name: str, points: Points, is_fine: bool = False) -> np.ndarray:
        """A distance is exact, and any other field has the value of the nearest sample."""
        if not is_distance(name):
            return self.sampled(name, points)
        if (targets := self._targets(name)) is None:
            return self.first.distances(name, points, is_fine)
        return distances_from(discs(targets), points, self._ground)

    def gradient_at(self, name: str, points: Points) -> Points:
        """It is 0 where the field has no finite value."""
        ground = self._ground
        steps = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]) * ground.spacing
        around = (points + steps[:, None] * (0.05 if is_distance(name) else 1)).reshape(-1, 2)
        around = ground.on_map(around).clip(0, ground.extent)
        values: Floats = (
            self.at(name, around)
            if is_distance(name)
            else bilinear(self.field(name), around / ground.spacing)
        )
        east, south, west, north = np.nan_to_num(values, posinf=0).reshape(4, -1)
        return np.column_stack([east - west, south - north])

    def cells_where(self, rule: FieldRule, is_fine: bool) -> Mask:
        """The cells all over which a rule holds. For a distance, those in which it may."""
        if isinstance(rule, Rule) and rule.name == "reachable":
            return rule.holds(self.late[rule.name]())
        if not (isinstance(rule, Rule) and is_distance(rule.name)):
            return self.first.cells_where(rule)
        field, cell = self.field(rule.name), self._ground.spacing
        if not is_fine:
            return any_corner(rule.holds(field))
        middles = at_cells(field)
        return rule.holds(middles) | _is_near_a_bound(rule, middles, _ERROR / 2 * cell)

    def holds_at(self, rule: Rule, points: Points, is_fine: bool) -> Mask:
        """For a rule about a distance. It measures only where the grid leaves a doubt."""
        cell, values = self._ground.spacing, self.sampled(rule.name, points)
        holds, in_doubt = rule.holds(values), _is_near_a_bound(rule, values, _ERROR * cell)
        if in_doubt.any():
            holds[in_doubt] = rule.holds(self.at(rule.name, points[in_doubt], is_fine))
        return holds

    def is_ashore(self, points: Points) -> Mask:
        return self.first.is_ashore(points)


def _is_near_a_bound(rule: Rule, values: np.ndarray, margin: float) -> Mask:
    return np.asarray(
        np.logical_or.reduce(
            [abs(values - np.float32(min(bound, 1e30))) <= margin for _, bound in rule.bounds]
        )
    )
