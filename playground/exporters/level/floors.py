"""The floors of a map's dungeons as levels."""

from collections.abc import Iterator
from dataclasses import dataclass
from tempfile import TemporaryFile

import numpy as np

from playground.core.arrays import Floats
from playground.exporters.bundle import Bundle
from playground.exporters.content.models import ModelNames
from playground.exporters.formats.glb import Glb
from playground.exporters.level.nodes import Nodes
from playground.generators.dungeon.model import Dungeon
from playground.recipe.model import Recipe
from playground.scene.dungeons import BuiltFloor
from playground.scene.instances import Instances
from playground.scene.looks import piece_looks
from playground.scene.meshes import box
from playground.scene.models.pieces import SLAB, STOREY, TILE

MOST_ROOMS = 1000
"""In all the floors that an export builds in 3D."""
_THINGS = "key", "lock", "enemy", "boss", "loot", "mark"

Facts = dict[str, int | str]


@dataclass(frozen=True, eq=False)
class FloorLevel:
    entrance: int
    floor: Dungeon
    recipe: Recipe

    @property
    def name(self) -> str:
        return f"dungeon_{self.entrance + 1}_floor_{self.floor.floor + 1}"

    def build(self) -> BuiltFloor:
        """It is not kept, so that only a few plans are in memory."""
        return BuiltFloor(self.floor, self.recipe)

    def file(self) -> Iterator[bytes]:
        built = self.build()
        with TemporaryFile() as buffer:
            nodes = Nodes(glb := Glb(buffer))
            for name, each, facts in pieces_of(built):
                group, mesh = each.group, glb.model(name, each.model.parts)
                # A lock is solid by itself, so that a game can take it away.
                suffix = "-col" * (group == "lock")
                nodes.add_each(group, group, each.matrices, suffix, facts, mesh=mesh)
            corners, sizes = np.split(solid_boxes(built), 2, axis=1)
            solids = box(corners + sizes / 2, sizes / 2)
            nodes.add("solids", "solids-colonly", glb.add_mesh("solids", solids))
            nodes.add_each("markers", "arrival", _arrival(built))
            yield from nodes.pieces()


def floors_in_3d(bundle: Bundle) -> list[FloorLevel]:
    """Every dungeon's first floor, then every second, and so on for as long as the limit allows."""
    world = bundle.landscape.world
    every = [
        FloorLevel(entrance, floor, world.recipe)
        for entrance, dungeon in enumerate(world.dungeons)
        for floor in dungeon.floors
    ]
    every.sort(key=lambda each: each.floor.floor)
    count = int((np.cumsum([len(each.floor.rooms) for each in every]) <= MOST_ROOMS).sum())
    if count < len(every):
        bundle.notes.append(
            f"Only {count:,} of the dungeons' {len(every):,} floors are in 3D, the highest first: "
            f"the limit is {MOST_ROOMS:,} rooms. All are in dungeons.json, and the runtime target "
            "makes any of them in a game."
        )
    return every[:count]


def pieces_of(built: BuiltFloor) -> Iterator[tuple[str, Instances, list[Facts]]]:
    """Each model's name and places. What a game acts on also has facts for each place."""
    plan, names = built.plan, ModelNames(piece_looks(built.recipe).values())
    known: dict[tuple[str, int, int], Facts] = {
        (piece, x, y): {"kind": kind}
        for piece, tiles, kinds in (
            ("enemy", plan.enemies, plan.enemy_kinds),
            ("loot", plan.loot, plan.loot_kinds),
            ("mark", plan.marks, plan.mark_names),
        )
        for (x, y), kind in zip(tiles.tolist(), kinds, strict=True)
    }
    for number, (key, lock) in enumerate(zip(plan.keys, built.locks, strict=True), 1):
        for piece, tiles in (("key", key[None]), ("lock", lock)):
            known |= {(piece, x, y): {"key": number} for x, y in tiles.tolist()}
    for each in built.instances():
        places = (each.matrices[:, ::2, 3] // TILE).tolist() if each.group in _THINGS else []
        facts = [known.get((each.group, x, y), {"kind": each.group}) for x, y in places]
        yield names.of(each.look, each.variant), each, facts


def solid_boxes(built: BuiltFloor) -> Floats:
    """Shape (n, 2, 3): a corner and a size. A slab, and a box for each run of solid tiles in a row.

    A box for each piece would be ten times as many, and a body would catch on their joins.
    """
    rows, columns = built.is_open.shape
    edges = np.diff(~np.pad(built.is_open, 1, constant_values=True)[1:-1], axis=1)
    (row, first), (_, stop) = np.argwhere(edges).reshape(-1, 2, 2).transpose(1, 2, 0)
    boxes = np.tile([(0, 0, 0), (0, STOREY, TILE)], (len(row) + 1, 1, 1))
    boxes[1:, 0, 0], boxes[1:, 0, 2], boxes[1:, 1, 0] = TILE * np.array([first, row, stop - first])
    boxes[0] = (0, -SLAB, 0), (columns * TILE, SLAB, rows * TILE)
    return boxes


def _arrival(built: BuiltFloor) -> Floats:
    tile, (east, south) = built.arrival
    x, z = built.middles(tile)
    return np.array([[(south, 0, east, x), (0, 1, 0, 0), (-east, 0, south, z)]], np.float64)
