"""A dungeon's floor in 3D, built from its plan. The floor is at a height of 0."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Indices, Mask
from playground.core.lazy import cached_property
from playground.generators.dungeon.model import Dungeon
from playground.generators.dungeon.plan import FloorPlan, places_in
from playground.generators.dungeon.site import PITCH, Tile
from playground.recipe.model import Recipe
from playground.scene.instances import Instances, by_variant
from playground.scene.looks import piece_looks
from playground.scene.models.pieces import PIECES, TILE

# Where a piece's front points after each quarter turn, as steps east and south.
_FRONTS = np.array([(0, 1), (1, 0), (0, -1), (-1, 0)])
# In tiles along a wall.
_BETWEEN_TORCHES = 5

Turned = tuple[Indices, np.ndarray]
"""Tiles as (column, row), and each one's quarter turns."""


@dataclass(frozen=True, eq=False)
class BuiltFloor:
    floor: Dungeon
    recipe: Recipe
    """It gives the pieces."""

    @cached_property
    def plan(self) -> FloorPlan:
        return self.floor.plan()

    @cached_property
    def is_open(self) -> Mask:
        """Which tiles can be walked on, once every lock is open."""
        return self.plan.tiles >= Tile.FLOOR

    def middles(self, tiles: Indices) -> Floats:
        """In metres east and south."""
        return (tiles + 0.5) * TILE

    @property
    def way_up(self) -> Indices:
        """The tile of the ladder, in the first room."""
        return np.asarray(self.plan.centres[self.floor.start])

    @property
    def arrival(self) -> tuple[Indices, Indices]:
        """The tile beside the ladder on which a walker begins, and its way to the longest view."""
        x, y = np.moveaxis(self.way_up + _FRONTS[:, None] * np.arange(1, PITCH + 1)[:, None], 2, 0)
        is_open = np.pad(self.is_open, PITCH)[y + PITCH, x + PITCH]
        onward = _FRONTS[is_open.cumprod(axis=1).sum(axis=1).argmax()]
        return self.way_up + onward, onward

    @property
    def way_down(self) -> Indices:
        """The tile of the stairs. The last floor has none."""
        return places_in(self.plan.tiles == Tile.STAIRS_DOWN)

    @property
    def locks(self) -> list[Indices]:
        """Each locked door's tiles, in the order of the plan's keys. A room has one at most."""
        tiles, owners = places_in(self.plan.tiles == Tile.LOCKED_DOOR), self.plan.owners
        return [tiles[owners[tiles[:, 1], tiles[:, 0]] == owners[y, x]] for x, y in self.plan.locks]

    def instances(self) -> Iterator[Instances]:
        """Each group has the name of its piece."""
        looks = piece_looks(self.recipe)
        for name, (tiles, turns) in self._pieces().items():
            look, piece, fronts = looks[name], PIECES[name], _FRONTS[turns]
            # A torch hangs on the wall behind it.
            middles = self.middles(tiles) - fronts * (TILE - piece.size[2]) / 2 * (name == "torch")
            matrices = np.zeros((len(tiles), 3, 4))
            matrices[:, ::2, 0], matrices[:, ::2, 2] = fronts[:, ::-1] * (1, -1), fronts
            matrices[:, 1, 1], matrices[:, ::2, 3], matrices[:, 1, 3] = 1, middles, piece.level
            matrices[..., :3] *= piece.size
            yield from by_variant(
                name, look, (tiles**2 @ (3, 5) // 7 + tiles[:, 0]) % look.count, matrices
            )

    def _pieces(self) -> dict[str, Turned]:
        plan, tiles = self.plan, self.plan.tiles
        is_inside = self.is_open | (tiles == Tile.OBSTACLE)
        doors = {
            name: self._across(places_in(np.isin(tiles, kinds)))
            for name, kinds in (("door", (Tile.DOOR, Tile.LOCKED_DOOR)), ("lock", Tile.LOCKED_DOOR))
        }
        square = {
            "floor": is_inside & (tiles != Tile.STAIRS_DOWN),
            "ceiling": is_inside,
            "wall": ~is_inside & _touching(is_inside),
            "obstacle": tiles == Tile.OBSTACLE,
            "secret": tiles == Tile.SECRET_DOOR,
        }
        boss = plan.centres[plan.boss]
        standing = {
            "stairs_down": self.way_down,
            "stairs_up": self.way_up[None],
            "key": plan.keys,
            "enemy": plan.enemies,
            # It guards the stairs from beside them.
            "boss": boss + _FRONTS[self._toward_open(boss[None])],
            "loot": plan.loot,
            "mark": plan.marks,
        }
        return {
            **{name: (own := places_in(mask), 0 * own[:, 0]) for name, mask in square.items()},
            **doors,
            **{name: (own, self._toward_open(own)) for name, own in standing.items()},
            "torch": self._torches(),
        }

    def _beside(self, mask: Mask, tiles: Indices) -> Mask:
        """Shape (n, 4): the mask one step from each tile, toward each front."""
        x, y = np.moveaxis(tiles[:, None] + _FRONTS + 1, 2, 0)
        return np.asarray(np.pad(mask, 1)[y, x])

    def _toward_open(self, tiles: Indices) -> np.ndarray:
        return np.asarray(self._beside(self.is_open, tiles).argmax(axis=1))

    def _across(self, doors: Indices) -> Turned:
        """Each faces along the way through it. The other tiles of a wide door lie to its sides."""
        is_way = self.is_open & ~np.isin(self.plan.tiles, (Tile.DOOR, Tile.LOCKED_DOOR))
        ways = self._beside(is_way, doors)
        return doors, (ways[:, 1::2].sum(axis=1) > ways[:, ::2].sum(axis=1)).astype(np.intp)

    def _torches(self) -> Turned:
        tiles = places_in(self.plan.tiles == Tile.FLOOR)
        walls = self._beside(self.plan.tiles == Tile.WALL, tiles)
        is_lit = (walls.sum(axis=1) == 1) & (tiles.sum(axis=1) % _BETWEEN_TORCHES == 0)
        return tiles[is_lit], (walls[is_lit].argmax(axis=1) + 2) % 4


def _touching(mask: Mask) -> Mask:
    """Also across corners."""
    around = np.pad(mask, 1)
    around = around[:-2] | around[1:-1] | around[2:]
    return np.asarray(around[:, :-2] | around[:, 1:-1] | around[:, 2:])
