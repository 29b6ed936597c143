"""Instances as glTF nodes that share meshes, and their solids joined into a few meshes.

Godot acts on the suffixes of nodes' names, such as -col.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, repeat

from playground.core.arrays import Floats
from playground.exporters.content.placement import node_places
from playground.exporters.formats.glb import Entry, Glb
from playground.scene.instances import Instances
from playground.scene.meshes import Mesh

# A batch ends once it has this many vertices, so that its indices still fit 16 bits.
_BATCH, _COPIES_AT_ONCE = 50_000, 512


class Nodes:
    """A scene's nodes, under a parent for each group. They are made only as they are written."""

    def __init__(self, glb: Glb) -> None:
        self.glb = glb
        self._groups: dict[str, list[Iterable[Entry]]] = defaultdict(list)
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(1))

    def add(self, group: str, name: str, mesh: int) -> None:
        self._groups[group].append([{"name": name, "mesh": mesh}])

    def add_each(
        self,
        group: str,
        name: str,
        matrices: Floats,
        suffix: str = "",
        extras: Sequence[object] = (),
        **entry: object,
    ) -> None:
        """They are numbered from 1, among all of that name. `extras` has one for each, or none."""
        numbers = self._numbers[name := _node_name(name)]
        entries = (entry | {"extras": each} for each in extras) if extras else repeat(entry)
        self._groups[_node_name(group)].append(
            {"name": f"{name} {next(numbers)}{suffix}", **own, **place}
            for place, own in zip(node_places(matrices), entries, strict=False)
        )

    def add_solids(self, instances: Iterable[Instances]) -> None:
        """An engine takes far longer over a body for each."""
        for number, mesh in enumerate(_batches(chain.from_iterable(map(_solids, instances))), 1):
            name = f"solids {number}"
            self.add("solids", f"{name}-colonly", self.glb.add_mesh(name, mesh))

    def pieces(self) -> Iterator[bytes]:
        return self.glb.pieces({name: chain(*nodes) for name, nodes in self._groups.items()})


def _solids(each: Instances) -> Iterator[Mesh]:
    if each.is_solid and (solid := each.model.solid):
        for first in range(0, len(each.matrices), _COPIES_AT_ONCE):
            yield solid.copies(each.matrices[first : first + _COPIES_AT_ONCE])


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
