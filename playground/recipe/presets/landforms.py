"""The presets that are built round a landform."""

from typing import Any

from playground.recipe.presets.climates import DESERT_SCRUB, OASIS, default_biomes
from playground.recipe.sections.biomes import BIOMES
from playground.recipe.sections.props import BUSH, REED, ROCK


def _bare(name: str, where: str, colours: str, **traits: Any) -> dict[str, Any]:
    """A biome that hides the ground's own cover, and has no woods or towns."""
    colour, dry_colour = colours.split()
    looks = {"colour": colour, "dry_colour": dry_colour, "woods": 0, "habitable": False}
    return {"name": name, "where": where, **looks, **traits}


_VOLCANO = {
    "seed": 3,
    "layout": {
        "pattern": "island",
        "margin": 1,
        "weights": {"mountain": 0, "hill": 3, "highland": 14, "plain": 45, "lowland": 42},
    },
    "landforms": [
        {"kind": "volcano", "radius": 340, "height": 150, "crater": 0.16},
        {"kind": "volcano", "name": "cinder cone", "count": 4, "radius": 60, "height": 20}
        | {"crater": 0.3, "erosion": 0.4, "where": ["33 < height < 42"], "seed_offset": 1},
    ],
    "climate": {"latitude": 14, "cooling": 8, "rain_contrast": 0.3},
    "cover": {"moisture": 0.62, "snow_line": 20, "tree_line": 0.85},
    "biomes": default_biomes(
        _bare(
            "lava",
            "landforms.volcano > 0.5 and height > 80 and slope < 9",
            "#ff5a14 #ff7a1a",
            speed=0,
        ),
        _bare("cinders", "height > 138", "#6e3f35 #7d4a3b", speed=0.7),
        _bare("ash", "landforms.volcano > 0.5 and height > 66", "#57524f #6b6461", speed=0.8),
    ),
    "towns": {"count": 3, "radius": 40, "field_reach": 30},
    "ruins.count": 0,
    "props": [ROCK | {"colour": "#4d4846"}, BUSH | {"colour": "#4f9a3c"}, REED],
}

_CANYON = {
    "seed": 2,
    "layout.weights": {"mountain": 0, "hill": 2, "highland": 30, "plain": 68, "lowland": 0},
    "landforms": [
        {"kind": "level", "name": "tableland", "height": 95, "blend": "add", "erosion": 0.6},
        {"kind": "mesa", "count": 5, "radius": 55, "height": 22, "irregularity": 0.9},
        {"kind": "canyon", "name": "side canyon", "width": 100, "depth": 42, "river": False}
        | {"path": [[13.5, 2.5], [11.5, 5], [8.5, 6.5]], "seed_offset": 1},
        {"kind": "canyon", "name": "side canyon", "width": 90, "depth": 42, "river": False}
        | {"path": [[2, 13], [4.5, 11], [7.5, 10.5]], "seed_offset": 2},
        {"kind": "canyon", "width": 250, "depth": 62, "winding": 0.35, "erosion": 0.6}
        | {"path": [[4.5, 0], [5.5, 3.5], [8.6, 6.5], [7.6, 10.5], [10.5, 13.5], [11, 16]]},
    ],
    "erosion": {"strength": 0.6, "strata": 0.5, "bed_thickness": 12},
    "water": {"sea_level": 0.1, "rivers": 0.1, "lakes": 0},
    "climate": {"latitude": 30, "cooling": 4, "rain_contrast": 0},
    "cover": {"moisture": 0.3, "snow_line": 20, "tree_line": 2, "plains": 1.1},
    "biomes": [
        BIOMES[1],
        OASIS
        | {"name": "wash", "where": ["to_fresh_water < 16", "slope < 14"], "trees": ["birch"]},
        _bare("red rock", "slope > 24", "#a4533a #b9673f"),
        _bare("canyon floor", "height < 70", "#b9794c #c68a58", habitable=True),
        _bare(
            "flats",
            "",
            "#cfa36e #dcb581",
            woods=0.05,
            density=0.3,
            trees=["cactus"],
            habitable=True,
        ),
    ],
    "towns": {"count": 1, "radius": 44, "field_reach": 0},
    "ruins.count": 0,
    "props": [ROCK | {"colour": "#a35a3e"}, DESERT_SCRUB],
}

_DUNES = {
    "seed": 1,
    "layout.weights": {"mountain": 0, "hill": 4, "highland": 20, "plain": 76, "lowland": 0},
    "terrain.roughness": 0.36,
    "landforms": [
        {"kind": "dunes", "height": 13, "size": 96, "angle": 28},
        {"kind": "dunes", "name": "ripples", "height": 1.1, "size": 21, "angle": 350}
        | {"seed_offset": 1},
    ],
    "water": {"sea_level": 0.2, "rivers": 0, "lakes": 0},
    "climate": {"latitude": 22, "cooling": 4, "rain_contrast": 0, "wind": "west"},
    "cover": {"moisture": 0.3, "snow_line": 20, "tree_line": 2},
    "biomes": [BIOMES[1], _bare("sand", "", "#d9a662 #e6bb78", speed=0.7, habitable=True)],
    "forest.coverage": 0,
    "towns.count": 0,
    "ruins.count": 0,
    "props": [DESERT_SCRUB | {"where": ["slope < 4"], "clumping": 1}],
}


def _fjord(number: int, width: float, *path: tuple[float, float]) -> dict[str, Any]:
    shape = {"width": width, "depth": 26, "winding": 0.45, "path": path, "seed_offset": number}
    return {"kind": "fjord", **shape}


_FJORDS = {
    "seed": 1,
    "layout": {
        "columns": 24,
        "rows": 20,
        "pattern": "weighted",
        "weights": {"mountain": 36, "hill": 52, "highland": 12, "plain": 0, "lowland": 0},
    },
    "scale.height": 125,
    "terrain": {"tile_size": 32, "roughness": 0.45},
    "landforms": [
        {"kind": "level", "name": "open sea", "height": 20, "edge": 150, "erosion": 1}
        | {"outline": [[-4, -4], [7, -4], [4.4, 3], [6.8, 7], [4.6, 12], [6.6, 18], [-4, 26]]},
        {"kind": "noise", "name": "skerries", "height": 22, "size": 90, "edge": 60}
        | {"where": ["depth > 0"]},
        _fjord(0, 150, (1, 4), (7, 4.5), (11, 2.6), (15, 3.8)),
        _fjord(1, 95, (14, 3.6), (17, 3.2), (20.5, 1.8)),
        _fjord(2, 185, (1, 10), (7, 9.2), (11, 10.4), (15, 9.2)),
        _fjord(3, 110, (14, 9.4), (18, 7.6), (22, 8)),
        _fjord(4, 100, (12, 10.2), (15.5, 12.6), (20.5, 13.4)),
        _fjord(5, 140, (1, 16), (6.5, 16.6), (10, 15.4), (14, 17.4), (17.5, 17.6)),
    ],
    "climate": {"latitude": 54, "cooling": 16},
    "cover": {"moisture": 0.75, "beach": 0.004, "snow_line": 1.0, "tree_line": 0.66},
    "water": {"rivers": 0.45, "lakes": 0.35},
    "towns.count": 0,
    "ruins.count": 0,
}

_MOON = {
    "seed": 2,
    "layout.weights": {"mountain": 0, "hill": 14, "highland": 40, "plain": 46, "lowland": 0},
    "terrain.roughness": 0.42,
    "landforms": [
        {"kind": "crater", "name": "basin", "count": 14, "radius": 150, "variety": 0.72}
        | {"depth": 30, "rim": 17, "erosion": 0.25},
        {"kind": "crater", "count": 110, "radius": 60, "variety": 0.87, "seed_offset": 1}
        | {"depth": 17, "rim": 8},
    ],
    "water": {"sea_level": -1, "rivers": 0, "lakes": 0},
    "erosion": {"strength": 0.1, "gullies": 0.3},
    "climate.rain_contrast": 0,
    "cover.snow_line": 20,
    "biomes": [
        _bare("mare", "height < 22", "#7b7a7a #838281", habitable=True),
        _bare("regolith", "", "#a09d98 #b3afa8", habitable=True),
    ],
    "forest.coverage": 0,
    "towns.count": 0,
    "ruins.count": 0,
    "props": [ROCK | {"colour": "#8d8d90", "min_size": 0.8, "max_size": 2.6}],
}

LANDFORMS: dict[str, dict[str, Any]] = {
    "volcano": _VOLCANO,
    "canyon": _CANYON,
    "dunes": _DUNES,
    "fjords": _FJORDS,
    "moon": _MOON,
}
