"""Meshes as Wavefront OBJ, which Unity reads with no package."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from playground.scene.meshes import Mesh
from playground.scene.models.model import PALETTE, Material, Model

MATERIALS_FILE = "materials.mtl"
# So many are formatted in one call, which is quicker than one by one.
_LINES = 4096


def obj_pieces(*parts: tuple[Mesh, str]) -> Iterator[bytes]:
    """Each part is a mesh and the name of its material."""
    yield f"mtllib {MATERIALS_FILE}\n".encode()
    # In OBJ, v runs upward and indices count from 1.
    first = 1
    for mesh, material in parts:
        yield f"usemtl {material}\n".encode()
        for line, table in (
            ("v %.4f %.4f %.4f\n", mesh.vertices),
            ("vn %.3f %.3f %.3f\n", mesh.normals),
            ("vt %.5f %.5f\n", mesh.uvs * (1, -1) + (0, 1)),
            ("f %d/%d/%d %d/%d/%d %d/%d/%d\n", (mesh.faces + first).repeat(3, axis=1)),
        ):
            for start in range(0, len(table), _LINES):
                rows = table[start : start + _LINES]
                yield (line * len(rows) % tuple(rows.ravel().tolist())).encode()
        first += len(mesh.vertices)


def model_files(models: dict[str, Model]) -> dict[str, Callable[[], bytes | Iterator[bytes]]]:
    """An OBJ of each name, their pictures, and materials that include the palette and water."""
    used = [PALETTE, *(part.material for model in models.values() for part in model.parts)]
    materials = {each.name: each for each in used}.values()
    return {
        **{f"{name}.obj": partial(_model, model) for name, model in models.items()},
        **{_picture_file(each): partial(bytes, each.picture) for each in materials},
        MATERIALS_FILE: partial(_materials, materials),
    }


def _model(model: Model) -> Iterator[bytes]:
    return obj_pieces(
        *((_both_sides(mesh) if own.is_two_sided else mesh, own.name) for mesh, own in model.parts)
    )


def _both_sides(mesh: Mesh) -> Mesh:
    """No OBJ material can ask for that."""
    return Mesh.joined([mesh, replace(mesh, normals=-mesh.normals, faces=mesh.faces[:, ::-1])])


def _picture_file(material: Material) -> str:
    return f"{material.picture_name}.{material.ending}"


def _materials(materials: Iterable[Material]) -> bytes:
    """Colours come from pictures. Unity takes a Kd as linear or as sRGB, by the project's
    colour space, and the square root of Ns / 100 as the smoothness."""
    entries = [
        f"newmtl {each.name}\nKd 1 1 1\nmap_Kd {_picture_file(each)}\nKs 0 0 0\nNs 0\n"
        + f"map_d {_picture_file(each)}\n" * each.is_cutout
        for each in materials
    ]
    water = f"newmtl water\nKd 1 1 1\nmap_Kd {_picture_file(PALETTE)}\nNs 64\nd 0.8\n"
    return "\n".join([*entries, water]).encode()
