"""A level as one glTF scene."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from tempfile import TemporaryFile

import numpy as np

from playground.core.arrays import Floats, Indices, Mask, Points
from playground.core.images import encode_jpeg
from playground.core.lazy import cached_property
from playground.exporters.content.landscape import Chunk, Landscape
from playground.exporters.content.placement import empty_kinds
from playground.exporters.formats.glb import Glb
from playground.exporters.level.ground import GroundMeshes
from playground.exporters.level.navigation import Navigation, navigation_of
from playground.exporters.level.nodes import Nodes
from playground.exporters.level.simplifying import MOST_CELLS
from playground.exporters.workers import results_of
from playground.scene.kinds import HOUSES, TREES, kinds_of
from playground.scene.meshes import Mesh
from playground.scene.models.model import PALETTE
from playground.scene.objects import Shape
from playground.scene.placement import rims_of
from playground.scene.water import static_meshes

MOST_SAMPLES = 4097**2
_CHUNKS_AHEAD = 4
_WATER = {"baseColorFactor": (0.05, 0.24, 0.44, 0.45), "roughnessFactor": 0.2}


@dataclass(frozen=True, eq=False)
class Level:
    source: Landscape
    is_separate: bool = False
    """The objects can be moved: each is a node, and none leaves a collider behind."""
    is_standalone: bool = True
    """No engine's own scene comes with it, so it holds the objects, markers and navigation."""

    @cached_property
    def landscape(self) -> Landscape:
        """With no more samples than the limit, in chunks that are small enough to simplify."""
        source = self.source
        coarser = math.ceil(math.sqrt(source.shape[0] * source.shape[1] / MOST_SAMPLES))
        rows, columns = (math.ceil((side - 1) / coarser) for side in source.shape)
        across = max(min(source.across, columns), math.ceil(columns / MOST_CELLS))
        down = max(min(source.down, rows), math.ceil(rows / MOST_CELLS))
        return replace(source, shape=(rows + 1, columns + 1), across=across, down=down)

    @cached_property
    def ground(self) -> GroundMeshes:
        return GroundMeshes(self.landscape)

    @cached_property
    def navigation(self) -> Navigation | None:
        return navigation_of(self.source)

    def file(self) -> Iterator[bytes | float]:
        with TemporaryFile() as buffer:
            nodes = Nodes(Glb(buffer))
            yield from self._add_ground(nodes)
            self._add_water(nodes)
            self._add_travel(nodes)
            self._add_objects(nodes)
            yield from nodes.pieces()

    def _add_ground(self, nodes: Nodes) -> Iterator[float]:
        glb, chunks = nodes.glb, list(self.landscape.chunks())
        # In a scene of ours, shaders take this picture's place.
        pixels = self.ground.texture(2 if self.is_standalone else 1)
        picture = glb.add_texture("ground", encode_jpeg(pixels), "jpeg")
        material = glb.add_material("ground", {"baseColorTexture": picture})
        pinned = np.vstack([np.empty((0, 3)), *self._pinned_points()])
        cells = _cells_of(self.landscape, pinned[:, ::2])

        def mesh_of(chunk: Chunk) -> Mesh:
            return self.ground.mesh(chunk, pinned[_is_near(chunk, cells)])

        jobs = (partial(mesh_of, chunk) for chunk in chunks)
        for done, mesh in enumerate(results_of(jobs, _CHUNKS_AHEAD)):
            yield done / len(chunks)
            name = f"terrain{chunks[done].suffix}"
            nodes.add("terrain", f"{name}-col", glb.add_mesh(name, mesh, material))

    def _pinned_points(self) -> Iterator[Floats]:
        """Points that the ground must pass through. Feet come first, so they win over supports."""
        grid, world = self.source.grid, self.source.world
        placed = [kind.place(world.pipeline) for kind in kinds_of(world.recipe)]
        yield from (grid.feet(objects.points) for objects in placed)
        for objects in placed:
            yield from map(self.ground.supports, rims_of(grid, objects))

    def _add_water(self, nodes: Nodes) -> None:
        glb = nodes.glb
        for name, mesh, is_solid, material in static_meshes(self.source.world.pipeline):
            number = (
                glb.add_material("water", _WATER, alphaMode="BLEND", doubleSided=True)
                if material == "water"
                else glb.material(PALETTE)
            )
            nodes.add("scenery", name + "-col" * is_solid, glb.add_mesh(name, mesh, number))

    def _add_travel(self, nodes: Nodes) -> None:
        if navigation := self.navigation:
            add_mesh = nodes.glb.add_mesh
            nodes.add("travel", "blockers-colonly", add_mesh("blockers", navigation.blockers))
            if self.is_standalone:
                nodes.add("travel", "navigation-navmesh", add_mesh("navigation", navigation.mesh))

    def _add_objects(self, nodes: Nodes) -> None:
        source, fixed = self.source, []
        for each in source.instances:
            is_own_body = self.is_separate and each.look.shape == HOUSES.name
            if not (is_own_body or (self.is_separate and source.is_figure(each))):
                fixed.append(each)
            if self.is_separate or self.is_standalone:
                mesh = nodes.glb.model(
                    source.model_names.of(each.look, each.variant), each.model.parts
                )
                name = TREES.name if each.group == TREES.group else each.look.name
                nodes.add_each(each.group, name, each.matrices, "-col" * is_own_body, mesh=mesh)
        nodes.add_solids(fixed)
        for kind, matrices in empty_kinds(source):
            if self.is_standalone or kind.shape is Shape.RING:
                nodes.add_each(kind.group, kind.name, matrices)


def _is_near(chunk: Chunk, cells: Indices) -> Mask:
    """Which are in it, or next to it."""
    is_inside = np.ones(cells.shape[1], bool)
    for along, cut in zip(cells, chunk.cut[::-1], strict=True):
        is_inside &= (along >= cut.start - 1) & (along < cut.stop)
    return is_inside


def _cells_of(landscape: Landscape, points: Points) -> Indices:
    """Shape (2, n): the column and the row that each point is in."""
    cells = (points // landscape.spacing).clip(0, np.subtract(landscape.shape[::-1], 2))
    return np.ascontiguousarray(cells.T, np.int32)
