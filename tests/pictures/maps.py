"""Pictures that the library draws."""

import io
from contextlib import chdir
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageDraw

from playground import Endless, diamond_square, embed_heights, generate
from playground.explore.galleries import contact_sheet
from playground.explore.searching import search
from playground.landforms.kinds import KINDS
from playground.recipe.presets.catalogue import preset
from tests import art
from tests.pictures.files import PICTURES, first_example


def draw_the_planet():
    world = generate(preset("planet"))
    halves = np.hstack([world.picture(640, view)[..., :3] for view in ("plates", "board")])
    views = np.vstack([world.picture(1280)[..., :3], halves])
    Image.fromarray(views).save(PICTURES / "planet.jpg", quality=88)


def draw_endless_land():
    land = Endless()
    middle = np.tile((32_330, -31_400), 2)
    views = [
        land.picture(640, box=middle + width / 2 * np.array([-1, -1, 1, 1]))[..., :3]
        for width in (100_000, 14_000, 1_500, 200)
    ]
    sheet = np.vstack([np.hstack(views[:2]), np.hstack(views[2:])])
    Image.fromarray(sheet).save(PICTURES / "endless.jpg", quality=86)


def draw_the_examples():
    """The worlds that the first examples of two pages make."""
    for page, layer in (("biomes", "tin"), ("relations", "shrine")):
        with TemporaryDirectory() as folder, chdir(folder):
            exec(first_example(page), made := {})
        world = made["world"]
        middle = np.tile(world.props[layer][0].clip((260, 130), (764, 894)), 2)
        near = world.picture(1100, box=middle + np.array([-260, -130, 260, 130]))
        Image.fromarray(near[..., :3]).save(PICTURES / f"{page}.jpg", quality=86)


def draw_the_landforms():
    plain = {"seed": 3, "layout.weights": {"lowland": 9, "mountain": 1}, "forest.coverage": 0.12}
    land = preset("default").with_changes(plain | {"towns.count": 0, "ruins.count": 0})
    own = {"stamp": {"heights": embed_heights(diamond_square(129, seed=2)), "angle": 25}}
    sheet = Image.new("RGB", (5 * 320, -(-len(KINDS) // 5) * 320))
    for number, kind in enumerate(KINDS):
        world = generate(land.with_changes({"landforms": [{"kind": kind, **own.get(kind, {})}]}))
        picture = Image.fromarray(world.picture(320, box=(192, 192, 832, 832)))
        ImageDraw.Draw(picture).text(
            (8, 6), kind, "white", font_size=16, stroke_width=2, stroke_fill="black"
        )
        sheet.paste(picture, (number % 5 * 320, number // 5 * 320))
    sheet.save(PICTURES / "landform-kinds.jpg", quality=88)


def draw_a_pool():
    seeds = search(preset("ladder"), "players.connected == 1", 20, unlike=0.5)["seed"].tolist()
    sheet = contact_sheet(preset("ladder"), [{"seed": seed} for seed in seeds], "map", 5, 320)
    Image.fromarray(sheet.picture).convert("RGB").save(PICTURES / "ladder-pool.jpg", quality=85)


def draw_the_symmetries():
    three, teams = (generate(preset(name)) for name in ("three-way", "three-v-three"))
    pictures = three.picture(560), teams.picture(770)
    gap = np.full((560, 12, 4), 255, np.uint8)
    sheet = Image.fromarray(np.hstack([pictures[0], gap, pictures[1]]))
    sheet.convert("RGB").save(PICTURES / "symmetry.jpg", quality=88)


def draw_a_handout():
    world = generate(preset("descent"))
    png = world.dungeons[0].floors[4].handout(world.recipe.name).png(1400)
    Image.open(io.BytesIO(png)).convert("RGB").save(PICTURES / "plan.jpg", quality=88)


def draw_the_views():
    world, views = generate(preset("island")), ("ground", "elevation", "contours", "moisture")
    strip = np.hstack([world.picture(360, view)[..., :3] for view in views])
    Image.fromarray(strip).save(PICTURES / "views.jpg", quality=88)


def draw_own_art():
    def cottage(colour):
        glb, tilt = art.Glb(), [0.383, 0, 0, 0.924]
        glb.root(mesh=glb.cube((0.8, 0.7, 0.5)), scale=[3, 2, 2])
        glb.root(mesh=glb.cube(colour), translation=[0, 1, 0], rotation=tilt, scale=[3.2, 1.6, 1.6])
        glb.root(mesh=glb.cube((0.3, 0.1, 0.05)), translation=[0.9, 2, 0.4], scale=[0.4, 1, 0.4])
        return bytes(glb)

    def blossom(colour):
        glb, dice = art.Glb(), np.random.default_rng(1)
        glb.root(mesh=glb.cube((0.1, 0.05, 0.02)), scale=[0.3, 5, 0.3])
        for at, turn in zip(
            dice.normal((0, 2.5, 0), 0.7, (40, 3)), dice.normal(size=(40, 4)), strict=True
        ):
            glb.root(mesh=glb.cube(colour), translation=at.tolist(), rotation=turn.tolist())
        return bytes(glb)

    y, x = np.mgrid[:256, :256]
    is_joint = ((x + y // 32 % 2 * 32) % 64 < 4) | (y % 32 < 4)
    paving = art.png(np.where(is_joint[..., None], (110, 104, 92), (178, 168, 150)))
    own = {
        "art.house": art.model(cottage((0.06, 0.14, 0.35)), cottage((0.05, 0.3, 0.27))),
        "art.textures.size": 8,
        "biomes.9.texture": art.texture(paving),
        "species": [
            {"name": "oak", "model": art.model(*map(blossom, [(0.9, 0.35, 0.5), (0.9, 0.7, 0.7)]))}
        ],
    }
    world = generate(preset("default").with_changes(own))
    x, y = world.houses[5]
    picture = world.picture(1200, box=(x - 80, y - 75, x + 70, y + 5))
    Image.fromarray(picture[..., :3]).save(PICTURES / "art.jpg", quality=88)
