"""A level as one glTF scene. Godot acts on the suffixes of its nodes' names, such as -col."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, count
from tempfile import TemporaryFile

import numpy as np

from playground.core.arrays import Floats, Indices, Mask, Points
from playground.core.images import encode_jpeg, encode_png
from playground.core.lazy import cached_property
from playground.exporters.content.landscape import Chunk, Landscape
from playground.exporters.content.placement import feet_of, matrices_of, node_matrices, rims_of
from playground.exporters.formats.glb import Entry, Glb
from playground.exporters.level.ground import GroundMeshes
from playground.exporters.level.navigation import Navigation, navigation_of
from playground.exporters.level.simplifying import MOST_CELLS
from playground.exporters.workers import results_of
from playground.scene.instances import Instances, instances_of
from playground.scene.meshes import Mesh, palette
from playground.scene.objects import Shape
from playground.scene.scenery import static_meshes
from playground.world import World

MOST_SAMPLES = 4097**2
MOST_FIGURES = 500_000
"""Trees and props in one scene."""
# A batch ends once it has this many vertices, so that its indices still fit 16 bits.
_BATCH, _COPIES_AT_ONCE = 50_000, 512
_CHUNKS_AHEAD = 4
_WATER = {"baseColorFactor": (0.05, 0.24, 0.44, 0.45), "roughnessFactor": 0.2}


def figure_count(world: World) -> int:
    return len(world.trees) + sum(map(len, world.props.values()))


def fits_a_scene(world: World, group: Instances) -> bool:
    is_figure = group.kind.shape in (Shape.TREE, Shape.PROP)
    return not is_figure or figure_count(world) <= MOST_FIGURES


@dataclass(frozen=True, eq=False)
class Level:
    source: Landscape
    is_separate: bool = False
    """Each object has a node of its own, and is in no batch."""
    is_standalone: bool = True
    """No engine's own scene comes with it, so it holds the markers and the navigation mesh."""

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
            scene, chunks = _Scene(self, Glb(buffer)), list(self.landscape.chunks())
            jobs = (partial(scene.ground_mesh, chunk) for chunk in chunks)
            for done, ground in enumerate(results_of(jobs, _CHUNKS_AHEAD)):
                yield done / len(chunks)
                scene.add_chunk(chunks[done], ground)
            yield from scene.pieces()


class _Scene:
    def __init__(self, level: Level, glb: Glb) -> None:
        self._level, self._glb = level, glb
        self._groups = list(instances_of(level.source.world.pipeline))
        self._shown = [each for each in self._groups if self._is_shown(each)]
        self._nodes: dict[str, list[Entry]] = defaultdict(list)
        self._materials = self._add_materials()
        self._pinned = np.vstack([np.empty((0, 3)), *self._pinned_points()])
        self._pinned_cells = _cells_of(level.landscape, self._pinned[:, ::2])
        self._shown_cells = [
            _cells_of(level.landscape, each.objects.points) for each in self._shown
        ]

    def _is_shown(self, group: Instances) -> bool:
        if group.kind.shape is Shape.MARKER:
            return self._level.is_standalone
        return fits_a_scene(self._level.source.world, group)

    def _add_materials(self) -> dict[str, int]:
        glb, materials = self._glb, {}
        colours = glb.add_texture("palette", encode_png(palette()), "png")
        materials["palette"] = glb.add_material("palette", {"baseColorTexture": colours})
        materials["water"] = glb.add_material("water", _WATER, alphaMode="BLEND", doubleSided=True)
        picture = glb.add_texture("ground", encode_jpeg(self._level.ground.texture()), "jpeg")
        materials["ground"] = glb.add_material("ground", {"baseColorTexture": picture})
        return materials

    def _pinned_points(self) -> Iterator[Floats]:
        """Points that the ground must pass through. Feet come first, so they win over supports."""
        source, ground = self._level.source, self._level.ground
        yield from (feet_of(source, each.objects) for each in self._groups)
        for each in self._groups:
            yield from map(ground.supports, rims_of(source, each.kind.shape, each.objects))

    def ground_mesh(self, chunk: Chunk) -> Mesh:
        is_near = _is_in_chunk(chunk, self._pinned_cells, margin=1)
        return self._level.ground.mesh(chunk, self._pinned[is_near])

    def add_chunk(self, chunk: Chunk, ground: Mesh) -> None:
        level = self._level
        self._add("terrain", f"terrain{chunk.suffix}", ground, "ground", "-col")
        if level.is_separate:
            return
        for name, is_solid in (("solids", True), ("foliage", False)):
            own = (
                each
                for group, cells in zip(self._shown, self._shown_cells, strict=True)
                for each in _copies(level.source, group, _is_in_chunk(chunk, cells), is_solid)
            )
            for mesh in _batches(own):
                number = len(self._nodes[name]) + 1
                self._add(name, f"{name} {number}", mesh, "palette", "-col" * is_solid)

    def _add(self, parent: str, name: str, mesh: Mesh, material: str | None, suffix: str) -> None:
        number = self._glb.add_mesh(name, mesh, self._materials[material] if material else None)
        self._nodes[parent].append({"name": name + suffix, "mesh": number})

    def pieces(self) -> Iterator[bytes]:
        for piece in static_meshes(self._level.source.world.pipeline):
            self._add("scenery", piece.name, piece.mesh, piece.material, "-col" * piece.is_solid)
        if navigation := self._level.navigation:
            self._add("travel", "blockers", navigation.blockers, None, "-colonly")
            if self._level.is_standalone:
                self._add("travel", "navigation", navigation.mesh, None, "-navmesh")
        parents: dict[str, list[Iterable[Entry]]] = {
            name: [nodes] for name, nodes in self._nodes.items()
        }
        counters: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
        for group in self._shown:
            if group.kind.shape is Shape.MARKER or self._level.is_separate:
                model = self._model(group)
                nodes = self._object_nodes(group, model, counters[group.kind.name])
                parents.setdefault(_node_name(group.kind.group), []).append(nodes)
        return self._glb.pieces({name: chain(*nodes) for name, nodes in parents.items()})

    def _model(self, group: Instances) -> Entry:
        if not group.model:
            return {}
        mesh, material = group.shared_mesh(), self._materials["palette"]
        return {"mesh": self._glb.add_mesh(_node_name(group.name), mesh, material)}

    def _object_nodes(
        self, group: Instances, model: Entry, numbers: Iterator[int]
    ) -> Iterator[Entry]:
        name = _node_name(group.kind.name)
        suffix = "-col" * (group.kind.shape in (Shape.HOUSE, Shape.RING) and bool(model))
        for matrix in node_matrices(self._level.source, group.kind.shape, group.objects):
            yield {"name": f"{name} {next(numbers)}{suffix}", "matrix": matrix, **model}


def _is_in_chunk(chunk: Chunk, cells: Indices, margin: int = 0) -> Mask:
    """`margin` is in cells. With none, each cell is in exactly one chunk."""
    is_inside = np.ones(cells.shape[1], bool)
    for along, cut in zip(cells, chunk.cut[::-1], strict=True):
        is_inside &= (along >= cut.start - margin) & (along < cut.stop - 1 + margin)
    return is_inside


def _cells_of(landscape: Landscape, points: Points) -> Indices:
    """Shape (2, n): the column and the row that each point is in."""
    cells = (points // landscape.spacing).clip(0, np.subtract(landscape.shape[::-1], 2))
    return np.ascontiguousarray(cells.T, np.int32)


def _copies(landscape: Landscape, group: Instances, chosen: Mask, is_solid: bool) -> Iterator[Mesh]:
    """The model's solid parts, or its others, in place for a batch of objects at a time."""
    parts = [part for part in group.model if part.is_solid == is_solid]
    for batch in group.objects.where(chosen).batches(_COPIES_AT_ONCE) if parts else ():
        matrices = matrices_of(landscape, group.kind.shape, batch)
        yield from (part.mesh.copies(matrices, group.colours(part, batch)) for part in parts)


def _batches(meshes: Iterable[Mesh]) -> Iterator[Mesh]:
    batch: list[Mesh] = []
    for mesh in meshes:
        batch.append(mesh)
        if sum(len(each.vertices) for each in batch) >= _BATCH:
            yield Mesh.joined(batch)
            batch = []
    if batch:
        yield Mesh.joined(batch)


def _node_name(name: str) -> str:
    """Godot would take a prop named "cart-wheel" for a vehicle's wheel.

    >>> _node_name("cart-wheel")
    'cart wheel'
    """
    return re.sub(r"[-_$]", " ", name)
