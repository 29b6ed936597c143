"""A mesh as Wavefront OBJ, which Unity reads with no package."""

from collections.abc import Iterator

from playground.core.tables import rows_of
from playground.scene.meshes import Mesh

MATERIALS_FILE, PALETTE_FILE = "materials.mtl", "palette.png"


def obj_pieces(mesh: Mesh, material: str) -> Iterator[bytes]:
    yield f"mtllib {MATERIALS_FILE}\nusemtl {material}\n".encode()
    # In OBJ, v runs upward and indices count from 1.
    uvs = mesh.uvs * (1, -1) + (0, 1)
    for line, table in (
        ("v {:.4f} {:.4f} {:.4f}\n", mesh.vertices),
        ("vn {:.3f} {:.3f} {:.3f}\n", mesh.normals),
        ("vt {:.5f} {:.5f}\n", uvs),
        ("f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", mesh.faces + 1),
    ):
        yield "".join(line.format(*row) for row in rows_of(*table.T)).encode()


def materials() -> bytes:
    """Colours come from the palette. Unity takes a Kd as linear or as sRGB, by the project's
    colour space, and the square root of Ns / 100 as the smoothness."""
    coloured = f"Kd 1 1 1\nmap_Kd {PALETTE_FILE}\n"
    return (
        f"newmtl palette\n{coloured}Ks 0 0 0\nNs 0\n\nnewmtl water\n{coloured}Ns 64\nd 0.8\n"
    ).encode()
