"""The presets of battlefields: one that is drawn by hand, and those that an arena lays out."""

from typing import Any

from playground.recipe.sections.biomes import BIOMES
from playground.recipe.sections.props import BUSH, CRYSTAL, REED, ROCK


def _points(text: str) -> list[list[float]]:
    return [[float(number) for number in point.split()] for point in text.split(",")]


def _feature(kind: str, path: str, **traits: Any) -> dict[str, Any]:
    return {"kind": kind, "path": _points(path), **traits}


def _stroke(radius: float, path: str, **paint: str) -> dict[str, Any]:
    return {"radius": radius, "path": _points(path), **paint}


def _ground(name: str, where: list[str], colour: str, dry_colour: str) -> dict[str, Any]:
    looks = {"colour": colour, "dry_colour": dry_colour, "opacity": 0, "woods": 0}
    return {"name": name, "where": where, **looks}


_EAST_ROAD = "2.1 2.1, 3.2 1.9, 4.3 2.1, 5.7 2.3, 6.7 2.9, 7.7 3.1, 8.3 3.8"
_SOUTH_ROAD = "2.1 2.1, 1.9 3.2, 2.1 4.3, 2.3 5.7, 2.9 6.5, 3.3 7.2"

# One half. Symmetry makes the other, and the river is its own twin.
CROSSING: dict[str, Any] = {
    "seed": 12,
    "layout": {
        "columns": 12,
        "rows": 12,
        "symmetry": "rotational",
        "pattern": "weighted",
        "weights": {"mountain": 0, "hill": 0, "highland": 30, "plain": 70, "lowland": 0},
    },
    "features": [
        _feature(
            "river",
            "12.5 1.3, 11 1.9, 10.2 3.4, 8.5 4.3, 7.2 4.9, 6 6, "
            "4.8 7.1, 3.5 7.7, 1.8 8.6, 1 10.1, -0.5 10.7",
            width=34,
        ),
        _feature("bridge", "8.3 3.8, 8.7 4.8", width=14),
        _feature(
            "plateau",
            "-1 -1, 4.9 -1, 4.6 0.7, 4.3 1.3, 4.4 2.9, 3.8 3.3, 3.4 4, "
            "2.8 4.4, 1.3 4.3, 0.7 4.7, -1 4.9",
            height=16,
        ),
        _feature("ramp", "5.7 2.3, 4.2 2.1", width=24),
        _feature("ramp", "2.3 5.7, 2.1 4.2", width=24),
        _feature("clearing", "1.1 1.4, 1.5 1, 3.2 1.3, 3.3 2.5, 2.5 3.3, 1.3 3.1", name="base"),
        _feature("clearing", "7.4 0.9, 8.5 0.7, 9.1 1.4, 8.6 2.2, 7.5 2.1", name="outpost"),
        _feature("road", _EAST_ROAD, width=6),
        _feature("road", _SOUTH_ROAD, width=6),
        _feature("ridge", "5.9 4, 5.1 4.6, 4.6 5.4", width=110, height=30),
        _feature("ridge", "10.4 -0.3, 11.3 0.4, 12.3 0.2", width=130, height=36),
    ],
    "climate.rain_contrast": 0,
    "biomes": [
        BIOMES[1],
        _ground("bank", ["to_fresh_water < 9"], "#c4b88a", "#d6c898"),
        {
            "name": "upland",
            "where": ["height > 39"],
            "colour": "#7fa65a",
            "dry_colour": "#a4b468",
            "opacity": 0,
            "woods": 0.1,
            "trees": ["pine"],
        },
        {
            "name": "meadow",
            "colour": "#5f9a52",
            "dry_colour": "#96b062",
            "opacity": 0,
            "woods": 0.14,
        },
        _ground("trodden earth", [], "#a8946a", "#bfa878"),
    ],
    "painting.biomes": [
        _stroke(0.85, "2.1 2.1", biome="trodden earth"),
        _stroke(0.5, "8.2 1.5", biome="trodden earth"),
        _stroke(0.16, _EAST_ROAD, biome="trodden earth"),
        _stroke(0.16, _SOUTH_ROAD, biome="trodden earth"),
    ],
    "water": {"sea_level": 0.28, "rivers": 0, "lakes": 0},
    "cover.moisture": 0.56,
    "forest": {
        "radius": 6,
        "strokes": [
            _stroke(0.6, "0 4.1, 0 0, 4.1 0", paint="forest"),
            _stroke(0.6, "5.6 0, 6.3 0.9", paint="forest"),
            _stroke(0.7, "0 5.8, 0.6 7, 0 8.8", paint="forest"),
            _stroke(0.45, "9.9 1.4, 9.5 2.7", paint="forest"),
            _stroke(0.4, "3.5 5.3, 4 6.3", paint="forest"),
        ],
    },
    "towns.count": 0,
    "ruins.count": 0,
    "props": [
        CRYSTAL
        | {
            "min_size": 13,
            "max_size": 16,
            "spacing": 16,
            "placed": _points(
                "1 2.85, 0.85 2.55, 0.8 2.2, 0.8 1.85, 0.85 1.5, 1.15 1.05, 1.55 0.8, "
                "1.9 0.8, 2.25 0.85, 7.7 0.65, 8.05 0.55, 8.4 0.5, 8.75 0.7"
            ),
        },
        ROCK
        | {
            "where": ["slope >= 6", "forest < 0.5"],
            "min_size": 2,
            "max_size": 8,
            "spacing": 9,
            "clumping": 0.75,
        },
        BUSH | {"min_size": 2, "max_size": 4},
        REED | {"where": ["to_fresh_water <= 12"], "min_size": 2, "max_size": 3.5, "spacing": 3.5},
    ],
    "players.placed": [[2.1, 2.1]],
}

_ARENA: dict[str, Any] = {
    "layout": {
        "columns": 18,
        "rows": 18,
        "symmetry": "rotational",
        "pattern": "weighted",
        "weights": {"mountain": 10, "hill": 30, "highland": 20, "plain": 30, "lowland": 10},
    },
    "arena.base_biome": "trodden earth",
    "climate.rain_contrast": 0,
    "biomes": [
        *CROSSING["biomes"][:2],
        {
            **CROSSING["biomes"][2],
            "name": "highland",
            "where": ["height > 47"],
            "colour": "#a3b064",
            "dry_colour": "#bfbb78",
        },
        {**CROSSING["biomes"][2], "where": ["height > 35"]},
        *CROSSING["biomes"][3:],
    ],
    "water.sea_level": 0.28,
    "cover": {"moisture": 0.56, "tree_line": 0.85, "snow_line": 2},
    "forest.radius": 6,
    "towns.count": 0,
    "ruins.count": 0,
    "entrances.count": 0,
    "props": [
        {**CROSSING["props"][0], "placed": [], "min_size": 11, "max_size": 14},
        CROSSING["props"][2],
    ],
    "sight.trees": True,
}
ARENAS: dict[str, dict[str, Any]] = {
    "ladder": _ARENA | {"seed": 1, "arena.style": "ladder"},
    "lanes": _ARENA
    | {"seed": 1, "arena.style": "lanes", "arena.levels": 1, "arena.rush_distance": 1},
    "hill": _ARENA | {"seed": 1, "arena.style": "hill"},
    "islands": _ARENA
    | {"seed": 1, "arena.style": "islands", "layout.columns": 20, "layout.rows": 20},
}
