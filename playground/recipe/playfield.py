"""The ground that an arena is laid out on, and the check that its settings fit there.

Positions are offsets from the centre, in tile widths. Every player, or every team, gets a *sector*
that is the same as the others, whatever the map's own symmetry.
"""

import math
from dataclasses import dataclass
from functools import lru_cache, reduce

import numpy as np

from playground.core.arrays import Floats, Mask, Points
from playground.core.lazy import cached_property
from playground.core.symmetry import TRANSFORMS, Symmetry
from playground.core.text import tr
from playground.recipe.parameters import AnyRecipe
from playground.recipe.sections.arena import Arena, has_arena
from playground.recipe.sections.props import MAX_PROPS

_MOST_ARENA_TILES = 48
"""Along each side of the map."""
CHOKE_TILES = 0.3, 0.82
"""The narrowest and the widest choke."""
# In tiles: what is left out where a map wraps, or where its symmetry has a sea round it.
_MARGIN = 1.0
# In tiles: the least distance between places, which is what a base needs between two cliffs.
_SPACING, _ISLAND_SPACING = 2.6, 2.9
# A place takes this many squares of the spacing.
_PLACE_AREA = 1.1


@dataclass(frozen=True)
class Playfield:
    symmetry: Symmetry
    """The map's, in tile widths."""
    sectors: int
    mains: int
    """In each sector."""

    @cached_property
    def matrices(self) -> Floats:
        """They take the first sector to each. The map's own transforms are among them."""
        flips = [each for each in TRANSFORMS[self.symmetry.kind] if np.linalg.det(each) < 0][:1]
        count = self.sectors // (1 + len(flips))
        angles = [2 * math.pi * step / count for step in range(count)]
        # Rounded, since `math.cos` may differ in its last digit on another machine.
        turns = np.round(
            [[(math.cos(a), -math.sin(a)), (math.sin(a), math.cos(a))] for a in angles], 12
        )
        return np.concatenate([turns, *(turns @ flip for flip in flips)])

    @property
    def reflects(self) -> bool:
        return any(self.symmetry.reflects)

    def images(self, points: Points) -> Points:
        """Along a new first axis: the points in each sector."""
        columns = self.matrices.reshape(-1, *[1] * (points.ndim - 1), 2, 2)
        return np.asarray(columns[..., 0] * points[..., :1] + columns[..., 1] * points[..., 1:])

    @property
    def half_size(self) -> Points:
        symmetry = self.symmetry
        if not symmetry.is_exact:
            return np.full(2, symmetry.radius - _MARGIN)
        return np.array([symmetry.width / 2 - _MARGIN * symmetry.wrap, symmetry.height / 2])

    def clearance(self, points: Points) -> Floats:
        """How far inside it each point lies, in every sector."""
        if not self.symmetry.is_exact:
            return np.asarray(self.half_size[0] - np.sqrt((points * points).sum(axis=-1)))
        across, down = np.moveaxis(self.half_size - abs(self.images(points)), -1, 0)
        return np.asarray(np.minimum(across, down).min(axis=0))

    @cached_property
    def area(self) -> float:
        points = np.dstack([*np.mgrid[-0.98:0.98:50j, -0.98:0.98:50j]]) * self.half_size
        return float((self.clearance(points) > 0).mean() * 4 * self.half_size.clip(0).prod())

    def to_map(self, points: Points) -> Points:
        return np.asarray(points * (1, self.symmetry.stretch) + self.symmetry.centre)

    @cached_property
    def _edges(self) -> list[list[float]]:
        return [[east, south * self.symmetry.stretch] for east, south in self.symmetry.edges]

    def is_original(self, points: Points, slack: float) -> Mask:
        """Whether the map's symmetry copies them, and does not make them."""
        found, x, y = np.ones(points.shape[:-1], np.bool_), points[..., 0], points[..., 1]
        for east, south in self._edges:
            found &= x * east + y * south >= -slack
        return found

    def places_needed(self, arena: Arena) -> float:
        """For each player its bases and the ground before them, and for each border its lanes."""
        borders = 1 + (self.sectors > 2)
        return self.sectors * (self.mains * (arena.bases + 4) + borders * arena.lanes)

    def holds(self, arena: Arena) -> bool:
        needed = self.places_needed(arena) * _PLACE_AREA * least_spacing(arena) ** 2
        return needed <= self.area and self.half_size.min() >= (arena.lanes + 1.5) * 1.25


def least_spacing(arena: Arena) -> float:
    return _ISLAND_SPACING if arena.style == "islands" else _SPACING


def playfield_of(recipe: AnyRecipe) -> Playfield:
    return _playfield(recipe.layout.symmetry_in_tiles, recipe.players.count, recipe.players.teams)


@lru_cache(maxsize=16)
def _playfield(symmetry: Symmetry, players: int, teams: int) -> Playfield:
    sectors = math.lcm(symmetry.copies, teams or players)
    sectors = players if players % sectors else sectors
    return Playfield(symmetry, sectors, players // sectors)


def check_arena(recipe: AnyRecipe) -> None:
    if not has_arena(recipe):
        return
    arena = recipe.arena
    if recipe.layout.by_tile:
        raise ValueError(
            tr("An arena's cliffs and ramps are smaller than a tile, so turn off layout.by_tile.")
        )
    if arena.base_biome not in ("", *recipe.biome_names):
        raise ValueError(
            tr(
                "arena.base_biome is {name}, but no biome has that name.",
                name=repr(arena.base_biome),
            )
        )
    if len(recipe.props) == MAX_PROPS and not any(prop.suits_an_arena for prop in recipe.props):
        raise ValueError(tr("An arena needs a layer of props for its resources. Remove a layer."))
    if max(recipe.layout.columns, recipe.layout.rows) > _MOST_ARENA_TILES:
        raise ValueError(
            tr(
                "An arena has at most {most} tiles each way, so lower layout.columns and "
                "layout.rows. Wider tiles make a larger one.",
                most=_MOST_ARENA_TILES,
            )
        )
    least, most = (share * recipe.scale.tile_width for share in CHOKE_TILES)
    if not least <= arena.choke_width <= most:
        raise ValueError(
            tr(
                "With tiles of {tile:g} m, arena.choke_width must be from {least:.3g} to "
                "{most:.3g} m.",
                tile=recipe.scale.tile_width,
                least=least * 1.005,
                most=most * 0.995,
            )
        )
    if not playfield_of(recipe).holds(arena):
        raise ValueError(
            tr(
                "This arena does not fit on the map with {players} players. Set {remedies}.",
                players=recipe.players.count,
                remedies=reduce(_either, _remedies(recipe)),
            )
        )


def _either(one: str, other: str) -> str:
    return tr("{one}, or {other}", one=one, other=other)


def _remedies(recipe: AnyRecipe) -> list[str]:
    """Each is enough by itself."""
    arena, players = recipe.arena, recipe.players
    field, found = playfield_of(recipe), []
    for name, least in (("bases", 2), ("lanes", 1)):
        values = range(getattr(arena, name), least - 1, -1)
        fitting = (each for each in values if field.holds(arena.model_copy(update={name: each})))
        if value := next(fitting, None):
            path = f"arena.{name}"
            found.append(tr("{path} to {value}", path=path, value=value))
    if size := size_for_arena(recipe, arena):
        text = tr(
            "layout.columns to {columns} and layout.rows to {rows}", columns=size[0], rows=size[1]
        )
        return [*found, text]
    return found or [tr("{path} to {value}", path="players.count", value=players.count // 2)]


def size_for_arena(recipe: AnyRecipe, arena: Arena) -> tuple[int, int] | None:
    """The fewest columns and rows, from the recipe's up, that hold it. None if none do."""
    layout, players = recipe.layout, recipe.players
    # In steps of two, which every symmetry allows.
    for side in range(min(layout.columns, layout.rows), _MOST_ARENA_TILES + 1, 2):
        columns, rows = (
            count + max(side - count + 1, 0) // 2 * 2 for count in (layout.columns, layout.rows)
        )
        symmetry = Symmetry.of(layout.symmetry, layout.tiling._replace(columns=columns, rows=rows))
        if _playfield(symmetry, players.count, players.teams).holds(arena):
            return columns, rows
    return None
