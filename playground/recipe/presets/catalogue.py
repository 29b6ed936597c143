"""Recipes to start from."""

from typing import Any

import numpy as np

from playground.core.checks import one_of, refusal
from playground.core.text import marked
from playground.recipe.model import Recipe
from playground.recipe.presets.battlefields import ARENAS, CROSSING
from playground.recipe.presets.climates import CLIMATES, TILE_RESOURCES
from playground.recipe.presets.dungeons import CRYPT, DESCENT, ROGUELIKE
from playground.recipe.presets.landforms import LANDFORMS
from playground.recipe.presets.landscapes import BADLANDS, ENDLESS, LAKE_COUNTRY, OPEN_WORLD
from playground.recipe.sections.masks import pack
from playground.recipe.sections.props import BUSH, REED, ROCK

_TROPICAL = "gems", "bananas", "incense"
_PLAIN = {"climate.rain_contrast": 0, "biomes": [], "props": []}
_CLASSIC = {
    "terrain.method": "classic",
    "layout.weights": {"mountain": 5, "hill": 5, "highland": 15, "plain": 70, "lowland": 5},
    "erosion.strength": 0,
    "towns": {"levelling": 0, "grading": 0},
    "water": {"sea_level": 0.325, "rivers": 0, "lakes": 0},
    **_PLAIN,
}


def _ringed_planet() -> str:
    """A ringed planet, lit from the north-west, as a picture to redraw in trees."""
    y, x = np.mgrid[-1:1:256j, -1:1:256j] / 0.52
    facing = np.sqrt(np.maximum(1 - x * x - y * y, 0))
    ball = np.clip(0.78 - 0.62 * facing + 0.42 * (x + y), 0.04, 1)
    along, across = 0.94 * x - 0.34 * y, 0.34 * x + 0.94 * y
    orbit = np.sqrt(along * along + 11 * across * across)
    ring = np.where(abs(orbit - 1.62) < 0.04, 0, 0.95) * (abs(orbit - 1.56) < 0.27)
    in_front = (facing == 0) | ((across > 0) & (abs(orbit - 1.56) < 0.36))
    grey = (255 * (1 - np.where(in_front, ring, ball))).round().astype(np.uint8)
    return pack(np.dstack([grey, np.full_like(grey, 255)]))


_CHANGES: dict[str, dict[str, Any]] = {
    "default": {},
    "island": {
        "seed": 3,
        "layout": {"pattern": "island", "margin": 2.5, "weights": {"lowland": 92}},
    },
    "open-world": OPEN_WORLD,
    "endless": ENDLESS,
    "archipelago": {
        "seed": 2,
        "layout": {
            "pattern": "archipelago",
            "columns": 28,
            "rows": 28,
            "margin": 2,
            "weights": {"mountain": 3, "hill": 8, "highland": 8, "plain": 24, "lowland": 90},
        },
        "terrain.tile_size": 32,
        "forest.radius": 7,
        "ruins.count": 3,
    },
    "hex-world": {
        "seed": 3,
        "layout": {
            "grid": "hex",
            "columns": 56,
            "rows": 36,
            "wrap": True,
            "by_tile": True,
            "weights": {"lowland": 70},
        },
        "terrain.tile_size": 32,
        "water.rivers": 0.3,
        "forest.radius": 10,
        "towns.count": 10,
        "travel.water_speed": 2,
        "props": [
            ROCK,
            BUSH,
            REED,
            *(each for each in TILE_RESOURCES if each["name"] not in _TROPICAL),
        ],
    },
    **CLIMATES,
    "alpine": {
        "seed": 8,
        "layout.weights": {"mountain": 38, "hill": 26, "highland": 18, "plain": 10, "lowland": 8},
        "erosion.strength": 0.8,
        "cover": {"moisture": 0.7, "snow_line": 0.84},
        "towns.count": 2,
    },
    "badlands": BADLANDS,
    "lake-country": LAKE_COUNTRY,
    **LANDFORMS,
    "duel": {
        "seed": 7,
        "layout": {"symmetry": "rotational", "weights": {"lowland": 15}},
    },
    "three-way": {
        "seed": 3,
        "layout": {
            "symmetry": "rotational-3",
            "columns": 18,
            "rows": 18,
            "weights": {"lowland": 30, "mountain": 5},
        },
        "towns.count": 3,
        "players.count": 3,
        "supply.flags": 9,
    },
    "three-v-three": {
        "seed": 6,
        "layout": {
            "symmetry": "rotational",
            "columns": 22,
            "rows": 16,
            "weights": {"lowland": 16, "mountain": 6},
        },
        "towns.count": 6,
        "players": {"count": 6, "teams": 2},
        "supply.flags": 12,
    },
    "crossing": CROSSING,
    **ARENAS,
    "roguelike": ROGUELIKE,
    "crypt": CRYPT,
    "descent": DESCENT,
    "stipple": {
        "layout.weights": {"mountain": 0, "hill": 0, "highland": 0, "lowland": 0},
        "terrain.amplitude": 0.3,
        "water": {"rivers": 0, "lakes": 0},
        "cover.moisture": 0,
        "forest": {"radius": 5, "mask": _ringed_planet()},
        "towns.count": 0,
        "ruins.count": 0,
        **_PLAIN,
    },
    "fractal": {
        "terrain": {"method": "fractal", "roughness": 0.54, "amplitude": 1.3},
        "towns.count": 0,
    },
    "classic-basin": {**_CLASSIC, "layout.pattern": "basin"},
    "classic-plains": {**_CLASSIC, "layout.pattern": "weighted"},
}

JOBS = {
    marked("A landscape to shape"): (
        *("default", "island", "archipelago", "alpine", "badlands", "lake-country"),
        *("desert", "arctic", "tropics"),
    ),
    marked("A planet for a tile game"): ("planet", "hex-world"),
    marked("A fair battlefield"): ("crossing", "duel", "three-way", "three-v-three"),
    marked("Ladder maps, laid out for you"): tuple(ARENAS),
    marked("A world to walk"): ("open-world", "endless"),
    marked("Landforms, where you say"): tuple(LANDFORMS),
    marked("Dungeon floors"): ("roguelike", "crypt", "descent"),
    marked("One algorithm at work"): ("stipple", "fractal", "classic-basin", "classic-plains"),
}
"""The gallery's headings, each with its presets."""
PRESETS = {name: _CHANGES[name] for names in JOBS.values() for name in names}


def preset(name: str) -> Recipe:
    """A ready-made recipe by name.

    >>> preset("classic-basin").layout.pattern
    'basin'
    """
    if name not in PRESETS:
        raise refusal("preset", name, one_of(PRESETS))
    return Recipe().with_changes(PRESETS[name])
