"""The pictures of how-it-works.md."""

import io

import numpy as np
from PIL import Image, ImageDraw

from playground import diamond_square, generate, poisson_disk
from playground.core.images import ramp
from tests.pictures.files import PICTURES, first_example

# For each stage of how-it-works.md: the changes that turn it off, and how to draw it.
STAGES = {
    "tiles": ({}, {"view": "tiles", "grid": True, "legend": True}),
    "relief": ({"terrain.amplitude": 0}, {"view": "elevation"}),
    "erosion": ({"erosion.strength": 0}, {"view": "elevation"}),
    "smoothing": ({"smoothing.range": 0, "erosion.coasts": 0}, {"view": "elevation"}),
    "features": ({"features": []}, {"view": "elevation"}),
    "water": ({"water.rivers": 0, "water.lakes": 0}, {"view": "elevation"}),
    "biomes": ({}, {}),
    "towns": ({"towns.count": 0, "ruins.count": 0}, {}),
    "woods": ({"forest.coverage": 0, "props": []}, {}),
    "detail": ({"terrain.tile_size": 16}, {}),
    "starts": ({}, {"overlay": "starts"}),
}


STAGE_WIDTH, PAPER = 768, "#f3ecdc"


def save_stage(name, *panels):
    """Side by side, each in the middle of an equal share of the width."""
    sheet = Image.new("RGB", (STAGE_WIDTH, max(each.height for each in panels)), PAPER)
    share = STAGE_WIDTH / len(panels)
    for place, panel in enumerate(panels):
        corner = round((place + 0.5) * share - panel.width / 2), (sheet.height - panel.height) // 2
        sheet.paste(panel, corner, panel.convert("RGBA"))
    sheet.save(PICTURES / f"stage-{name}.jpg", quality=85, subsampling=0, optimize=True)


def draw_the_stages():
    exec(first_example("how-it-works"), example := {})
    recipe, floor = example["recipe"], example["world"].dungeons[0]
    for name, (turned_off, options) in reversed(STAGES.items()):
        world = generate(recipe)
        save_stage(name, Image.fromarray(world.picture(STAGE_WIDTH, **options)))
        if name == "biomes":
            views = (world.picture(252, view) for view in ("temperature", "moisture", "biome"))
            save_stage("climate", *map(Image.fromarray, views))
        recipe = recipe.with_changes(turned_off)
    plan = Image.open(io.BytesIO(floor.handout().png(STAGE_WIDTH // 2)))
    save_stage("dungeon", Image.fromarray(floor.picture(360)), plan)


def draw_the_doublings():
    grids = [diamond_square(size, seed=1) for size in (3, 5, 9, 17, 129)]
    colours = "#245c96", "#6eb4d2", "#93ba6e", "#a58d6b", "#ffffff"
    stops = np.quantile(grids[-1], (0, 0.3, 0.32, 0.8, 1))
    squares = (Image.fromarray(ramp(colours, each, stops)) for each in grids)
    save_stage("doublings", *(each.resize((148, 148), Image.NEAREST) for each in squares))


def draw_random_and_even_points():
    size, panels = (378, 200), []
    even = poisson_disk(*size, 14, seed=1)
    for points in (np.random.default_rng(1).uniform(0, size, even.shape), even):
        # Drawn large and then shrunk, which smooths their edges.
        panel = Image.new("RGB", (4 * size[0], 4 * size[1]), "#dfe8c4")
        for x, y in points:
            ImageDraw.Draw(panel).circle((4 * x, 4 * y), 14, "#2f6b3c")
        panels.append(panel.reduce(4))
    save_stage("points", *panels)
