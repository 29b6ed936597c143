"""Scatters the places of one sector. The ground that is nearest to a place is its region."""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Indices, Mask, Points
from playground.core.lazy import cached_property
from playground.core.shapes import lengths
from playground.generators.arena.copies import distinct_images
from playground.generators.arena.rng import Rng
from playground.generators.arena.spec import NoRoomError, Spec

# Candidates for each square of the spacing.
_DENSITY = 36
# In tiles: how far from the rim a base must be, and any other place.
BASE_CLEARANCE, _CLEARANCE = 1.1, 0.55
# In spacings: how far a main keeps other places away, and other mains.
_MAIN_ROOM, _MAINS_APART = 1.12, 1.9
_SAME = 1e-6


@dataclass(frozen=True, eq=False)
class Places:
    """They start with each player's main, its natural, and its front: the ground before those."""

    spec: Spec
    points: Points

    @property
    def mains(self) -> range:
        return range(0, 3 * self.spec.field.mains, 3)

    @property
    def mains_and_naturals(self) -> set[int]:
        return {place for main in self.mains for place in (main, main + 1)}

    @property
    def fronts(self) -> list[int]:
        return [main + 2 for main in self.mains]

    @cached_property
    def images(self) -> Points:
        """By sector and place."""
        return self.spec.field.images(self.points)

    @cached_property
    def distinct(self) -> Mask:
        """By sector and place: whether that image is not one of an earlier sector."""
        return distinct_images(self.images, _SAME)

    @cached_property
    def is_shared(self) -> Mask:
        """On an axis, or at the centre."""
        return np.asarray(~self.distinct.all(axis=0))

    @cached_property
    def everywhere(self) -> tuple[Points, Indices, Indices]:
        """The places of all sectors, each with its sector and its number. The first's lead."""
        sectors, numbers = np.nonzero(self.distinct)
        return self.images[self.distinct], sectors.astype(np.int32), numbers.astype(np.int32)

    @cached_property
    def centre(self) -> int | None:
        return next(iter(np.flatnonzero(lengths(self.points) < _SAME).tolist()), None)


def scatter_places(spec: Spec, rng: Rng, has_centre: bool, rush: float) -> Places:
    """With no place at the centre, two face each other across it. `rush` is the rush distance."""
    scatter = _Scatter(spec, rng, rush)
    # These are placed first, but listed after the homes.
    if has_centre:
        scatter.add(np.zeros(2))
    if not has_centre or spec.arena.style == "hill":
        approach = scatter.add_best(
            scatter.is_free & ~scatter.is_on_axis,
            lengths(scatter.spots) / spec.spacing + scatter.noise,
        )
        scatter.reserve(approach / 2, 0.85)
    middle, scatter.points = scatter.points, []
    for main in scatter.mains():
        scatter.add_home(main)
    scatter.points += middle
    # Tight, so that the regions are about equal, but the places on an axis come first.
    while (is_free := scatter.is_free).any():
        scatter.add_best(is_free, scatter.room + scatter.noise - 0.5 * scatter.is_on_axis)
    points = np.array(scatter.points)
    # Each is moved to the sector whose fronts are nearest.
    homes, images = 3 * spec.field.mains, spec.field.images(points)
    nearness = lengths(images[:, :, None] - points[2:homes:3]).min(axis=2)
    points[homes:] = images[nearness.round(6).argmin(axis=0), np.arange(len(points))][homes:]
    return Places(spec, points)


class _Scatter:
    """Distances are in spacings."""

    def __init__(self, spec: Spec, rng: Rng, rush: float) -> None:
        field, self._spec, self._rng, self._rush = spec.field, spec, rng, rush
        count = int(_DENSITY * 4 * field.half_size.prod() / spec.spacing**2)
        spots = (2 * rng.many(2 * count).reshape(-1, 2) - 1) * field.half_size
        self.is_on_axis = np.zeros(len(spots), np.bool_)
        if field.reflects:
            twins = field.images(spots)[field.sectors // 2 :]
            nearest = twins[lengths(twins - spots).argmin(axis=0), np.arange(count)]
            self.is_on_axis = lengths(nearest - spots) < 0.5 * spec.spacing
            spots[self.is_on_axis] = (spots + nearest)[self.is_on_axis] / 2
        self.spots, self._images = spots, field.images(spots)
        to_twins = lengths(self._images[1:] - spots) / spec.spacing
        self._to_twin = to_twins.min(axis=0)
        self._clearance = field.clearance(spots)
        self._to_drawn = spec.to_drawn(spots, but=("road", "bridge", "ford"))
        is_apart = ((to_twins >= 1) | (to_twins < _SAME)).all(axis=0)
        self._is_allowed = is_apart & (self._clearance > _CLEARANCE) & (self._to_drawn > 0.7)
        self.room, self.noise = np.full(count, np.inf), 0.25 * rng.many(count)
        self.points: list[Points] = []

    @property
    def is_free(self) -> Mask:
        return np.asarray(self._is_allowed & (self.room >= 1))

    def _from(self, point: Points) -> Floats:
        """By sector and spot: how far that image of the spot is from the point."""
        return lengths(self._images - point) / self._spec.spacing

    def reserve(self, point: Points, room: float) -> None:
        np.minimum(self.room, self._from(point).min(axis=0) / room, out=self.room)

    def add(self, point: Points) -> Points:
        self.points.append(point)
        self.reserve(point, 1)
        return point

    def _best(self, is_allowed: Mask, costs: Floats) -> Points:
        if not is_allowed.any():
            raise NoRoomError
        return np.asarray(self.spots[np.where(is_allowed, costs, np.inf).argmin()])

    def add_best(self, is_allowed: Mask, costs: Floats) -> Points:
        return self.add(self._best(is_allowed, costs))

    def _fits_home(self) -> Mask:
        is_clear = (self._clearance > BASE_CLEARANCE) & (self._to_drawn > 2)
        return np.asarray(self.is_free & is_clear & ~self.is_on_axis)

    def mains(self) -> list[Points]:
        """Near the rim, and as far from their rivals as the rush distance asks."""
        spec, to_rival = self._spec, self._to_twin
        fits = self._fits_home() & (self._clearance > 1.25) & (to_rival > 2.6)
        if not fits.any():
            raise NoRoomError
        most = to_rival[fits].max()
        least = 0.62 if spec.field.sectors == 2 else 0.8
        wanted = most * (least + (1 - least) * self._rush) * (0.94 + 0.1 * self._rng.one())
        inland = self._clearance / spec.spacing
        mains = [self._best(fits, abs(to_rival - wanted) + 0.9 * inland + 2 * self.noise)]
        while len(mains) < spec.field.mains:
            away = self._from(mains[-1])
            fits &= away[0] > _MAINS_APART
            to_rival = np.minimum(to_rival, away[1:].min(axis=0))
            mains.append(self._best(fits & (to_rival > 2.6), inland - to_rival + 2 * self.noise))
        for main in mains:
            self.reserve(main, 1)
        return mains

    def add_home(self, main: Points) -> None:
        """A short rush has its natural toward the centre, and a long one along the rim."""
        self.add(main)
        self.reserve(main, _MAIN_ROOM - 0.07)
        from_main, inward = self._from(main)[0], lengths(self.spots) / self._spec.spacing
        lean = 0.75 - self._rush + 0.8 * (self._rng.one() - 0.5)
        fits = self._fits_home() & (self._to_twin > 1.8) & (from_main < 1.25)
        natural = self.add_best(fits, lean * inward + 2 * self.noise)
        from_natural = self._from(natural)[0]
        fits = self._fits_home() & (self._to_twin > 1.4) & (from_natural < 1.25) & (from_main > 1.4)
        front = self.add_best(fits, 0.5 * inward + 3 * self.noise)
        self.reserve(main, _MAIN_ROOM)
        for spot in ((main + natural) / 2, (natural + front) / 2):
            self.reserve(spot, 0.85)
