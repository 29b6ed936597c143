"""A recipe with the user's own models and pictures."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import trimesh
from PIL import Image
from trimesh.visual.material import PBRMaterial

import playground as pg

SPECIES = '=SUM(1) "杉"/../x-wheel'
PINK, CYAN = (230, 40, 200), (20, 220, 230)


def _model(path, height):
    """A pink post, and a cyan sheet with holes that is seen from both sides."""
    post = trimesh.creation.box((1, height, 1))
    sheet = trimesh.Trimesh([(-1, 0, 0), (1, 0, 0), (0, height / 2, 0)], [(0, 1, 2)])
    holed = Image.new("RGBA", (8, 8), CYAN)
    holed.putpixel((0, 0), (*CYAN, 0))
    for mesh, material in (
        (post, PBRMaterial(baseColorTexture=Image.new("RGB", (8, 8), PINK))),
        (sheet, PBRMaterial(baseColorTexture=holed, alphaMode="MASK", doubleSided=True)),
    ):
        mesh.visual = trimesh.visual.TextureVisuals(mesh.vertices[:, :2], material)
    trimesh.Scene([post, sheet]).export(path)
    return path


@cache
def with_own_art():
    with TemporaryDirectory() as folder:
        model = pg.embed_model([_model(Path(folder, f"{each}.glb"), each) for each in (4, 6)])
        stripes = np.where(np.arange(64)[:, None, None] % 32 < 16, PINK, CYAN).repeat(64, axis=1)
        Image.fromarray(stripes.astype(np.uint8)).save(picture := Path(folder, "stripes.png"))
        texture = pg.embed_texture(picture)
    return pg.Recipe(
        layout={"columns": 5, "rows": 5, "weights": {"lowland": 10}},
        terrain={"tile_size": 16},
        species=[{"name": SPECIES, "model": model}],
        biomes=[{"name": "own", "where": ["depth == 0"], "trees": [SPECIES], "texture": texture}],
        props=[{"name": "oak", "spacing": 40, "model": model}],
        entrances={"count": 1},
        dungeon={"rooms": 7, "floors": 2, "locks": 1},
        art={"pieces": {"loot": model}},
    )
