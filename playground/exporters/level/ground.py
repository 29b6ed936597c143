"""The ground as meshes, and the one picture that covers them all."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from playground.core.arrays import Field, Floats, Mask, Picture, Points
from playground.core.lazy import cached_property
from playground.core.resampling import bilinear
from playground.exporters.content.landscape import Chunk, Landscape
from playground.exporters.level.simplifying import simplified
from playground.render.canvas import Canvas
from playground.render.ground import flooded_ground
from playground.render.viewport import Viewport
from playground.scene.meshes import Mesh, unit

# By water a small error moves the shore far, or buries a stream.
_FINER_BY_WATER = 4
# In metres: the most that the ground may sag below an object's rim.
_MOST_GAP = 0.1
_SMALLEST_TEXTURE, _LARGEST_TEXTURE = 1024, 4096


@dataclass(frozen=True, eq=False)
class GroundMeshes:
    landscape: Landscape

    def mesh(self, chunk: Chunk, feet: Floats) -> Mesh:
        """The mesh passes through `feet`: the points where objects stand on or beside the chunk."""
        landscape, corner = self.landscape, np.array([chunk.left, chunk.top])
        tolerances = landscape.mesh_error / np.where(self._is_shore[chunk.cut], _FINER_BY_WATER, 1)
        in_cells = np.column_stack([(feet[:, ::2] - corner) / landscape.spacing, feet[:, 1]])
        vertices, faces = simplified(
            landscape.heights[chunk.cut], tolerances.astype(np.float32), in_cells
        )
        at = vertices[:, :2] + (chunk.cut[1].start, chunk.cut[0].start)
        x, z = (at * landscape.spacing).T
        uvs = np.column_stack([x, z]) / landscape.world.recipe.extent
        return Mesh(np.column_stack([x, vertices[:, 2], z]), self._normals(at), faces[:, ::-1], uvs)

    def supports(self, rims: Floats) -> Floats:
        """Ground points to keep in the mesh, wherever simplifying might open a gap under a rim."""
        landscape, points = self.landscape, rims[..., ::2]
        ground, at = landscape.elevation(points), points / landscape.spacing
        # The mesh passes through each foot, so it cannot stray far within a narrow rim.
        widths = np.ptp(at, axis=1).max(axis=1, keepdims=True)
        sag = (landscape.mesh_error + bilinear(self._convexity, at)) * np.minimum(2 * widths, 1)
        is_at_risk = rims[..., 1] - ground + sag > _MOST_GAP
        supports = np.stack([rims[..., 0], ground, rims[..., 2]], axis=-1)
        return np.asarray(supports[is_at_risk & landscape.world.ground.holds(points)])

    @cached_property
    def _convexity(self) -> Field:
        """How far each sample stands above a line between two of its neighbours."""
        heights = self.landscape.heights
        around, convexity = np.pad(heights, 1, "edge"), np.zeros_like(heights)
        windows = sliding_window_view(around, heights.shape)
        for row, column in ((0, 0), (0, 1), (0, 2), (1, 0)):
            between = (windows[row, column] + windows[2 - row, 2 - column]) / 2
            np.maximum(convexity, heights - between, out=convexity)
        return convexity

    def _normals(self, at: Points) -> Floats:
        """From the whole map, so that chunks agree along their borders."""
        heights, falls = self.landscape.heights, []
        for step, metres in zip(np.eye(2), self.landscape.spacing, strict=True):
            before, after = (
                (at + way * step).clip(0, np.subtract(heights.shape[::-1], 1)) for way in (-1, 1)
            )
            run = (after - before) @ step * metres
            falls.append((bilinear(heights, before) - bilinear(heights, after)) / run)
        return unit(np.column_stack([falls[0], np.ones(len(at)), falls[1]]))

    @cached_property
    def _is_shore(self) -> Mask:
        water = self.landscape.world.water
        rows, columns = (
            np.linspace(0, old - 1, new).round().astype(np.intp)
            for old, new in zip(water.shape, self.landscape.shape, strict=True)
        )
        around = np.pad(water[rows][:, columns], 1, "edge")
        beside = around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]
        return np.asarray(np.any([each != around[1:-1, 1:-1] for each in beside], axis=0))

    def texture(self, pixels_a_cell: int) -> Picture:
        """Its size is kept within limits."""
        size = pixels_a_cell * (max(self.landscape.shape) - 1)
        size = min(max(size, _SMALLEST_TEXTURE), _LARGEST_TEXTURE)
        world = self.landscape.world
        return flooded_ground(Canvas(world.pipeline, Viewport.whole(world.recipe.extent, size)))
