"""Objects' places as glTF's nodes. x is east, y up and z south."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from playground.core.arrays import Floats
from playground.core.shapes import lengths
from playground.core.tables import rows_of
from playground.exporters.content.landscape import Landscape
from playground.scene.kinds import Kind, kinds_of
from playground.scene.objects import Shape
from playground.scene.placement import matrices_of

_BATCH = 8192


def empty_kinds(landscape: Landscape) -> Iterator[tuple[Kind, Floats]]:
    """The markers and the ruins' middles, which have no models, with their matrices."""
    for kind in kinds_of(landscape.world.recipe):
        if kind.shape in (Shape.MARKER, Shape.RING):
            objects = kind.place(landscape.world.pipeline)
            unscaled = replace(objects, sizes=np.ones_like(objects.sizes))
            yield kind, matrices_of(landscape.grid, unscaled)


def node_places(matrices: Floats) -> Iterator[dict[str, list[float]]]:
    """From shape (n, 3, 4). A rounded matrix would be a little sheared, which glTF forbids."""
    for first in range(0, len(matrices), _BATCH):
        some = matrices[first : first + _BATCH]
        scales = lengths(some[..., :3].swapaxes(1, 2))
        turns = _quaternions(some[..., :3] / scales[:, None])
        for place, turn, scale in rows_of(some[..., 3].round(4), turns.round(6), scales.round(4)):
            yield {"translation": place, "rotation": turn, "scale": scale}


def _quaternions(turns: Floats) -> Floats:
    """Each row of the table is a multiple of the answer, and the largest is the most exact."""
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = np.moveaxis(turns, 0, 2)
    table = np.array(
        [
            [1 + xx - yy - zz, xy + yx, xz + zx, zy - yz],
            [xy + yx, 1 - xx + yy - zz, yz + zy, xz - zx],
            [xz + zx, yz + zy, 1 - xx - yy + zz, yx - xy],
            [zy - yz, xz - zx, yx - xy, 1 + xx + yy + zz],
        ]
    )
    best = table[table.diagonal().argmax(axis=1), :, np.arange(len(turns))]
    return np.asarray(best / np.linalg.norm(best, axis=1, keepdims=True))
