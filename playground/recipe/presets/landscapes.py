"""The presets that show kinds of terrain."""

from typing import Any

from playground.recipe.sections.biomes import BIOMES
from playground.recipe.sections.props import BUSH, REED, ROCK

# Wide tiles make wide mountains, which can be high and still leave room below.
OPEN_WORLD: dict[str, Any] = {
    "seed": 2,
    "layout": {
        "pattern": "island",
        "columns": 20,
        "rows": 20,
        "margin": 1.5,
        "weights": {"mountain": 4, "hill": 9, "highland": 12, "plain": 33, "lowland": 58},
    },
    "scale": {"tile_width": 256, "height": 460},
    # So that an army can reach the next flag in a day.
    "supply.day_length": 600,
    "terrain": {
        "tile_size": 128,
        "roughness": 0.46,
        "types": {
            "plain": {"base": 0.34, "relief": 0.007},
            "highland": {"base": 0.38, "relief": 0.022},
        },
    },
    "erosion": {"strength": 0.35, "gullies": 1, "coasts": 0.6},
    "water.rivers": 0.35,
    "cover.beach": 0.007,
    "forest": {"radius": 11, "largest_crown": 7},
    "towns": {
        "count": 6,
        "radius": 110,
        "house_spacing": 11,
        "field_reach": 170,
        "parcel_size": 52,
    },
    "ruins.size": 60,
    "props": [
        ROCK | {"spacing": 23},
        BUSH | {"spacing": 22},
        REED | {"spacing": 9, "where": ["to_fresh_water <= 34", "slope < 22"]},
    ],
}

BADLANDS: dict[str, Any] = {
    "seed": 2,
    "scale.height": 130,
    "layout": {
        "pattern": "weighted",
        "weights": {"mountain": 0, "hill": 24, "highland": 10, "plain": 66, "lowland": 0},
    },
    "terrain": {"roughness": 0.44, "types": {"hill": {"base": 0.62, "relief": 0.12}}},
    "erosion": {"strength": 0.75, "strata": 1, "bed_thickness": 21},
    "water": {"sea_level": 0.2, "rivers": 0.22, "lakes": 0},
    "climate.rain_contrast": 0,
    "biomes": [
        BIOMES[1],
        {
            "name": "wash",
            "where": ["to_fresh_water < 14", "slope < 14"],
            "colour": "#93a05a",
            "dry_colour": "#b9ab72",
            "opacity": 0.8,
            "woods": 0.3,
            "trees": ["acacia"],
        },
        {
            "name": "mesa",
            "where": ["height > 54"],
            "colour": "#a9573a",
            "dry_colour": "#bd6c45",
            "opacity": 0.92,
            "woods": 0,
            "habitable": False,
        },
        {
            "name": "flats",
            "colour": "#c99562",
            "dry_colour": "#d8ab78",
            "opacity": 0.92,
            "woods": 0.04,
            "density": 0.3,
            "trees": ["cactus"],
        },
    ],
    "cover": {"moisture": 0.3, "snow_line": 2},
    "towns": {"count": 2, "radius": 44, "field_reach": 0},
    "ruins.count": 0,
    "props": [
        ROCK | {"colour": "#a35a3e", "spacing": 5, "where": ["slope <= 45"]},
        BUSH | {"name": "sage", "shape": "tuft", "colour": "#8f9a62", "where": ["slope < 20"]},
    ],
}

# The straits of an archipelago with little sea are long, winding lakes.
LAKE_COUNTRY: dict[str, Any] = {
    "seed": 1,
    "layout": {
        "pattern": "archipelago",
        "island_variety": 0,
        "columns": 20,
        "rows": 20,
        "weights": {"mountain": 2, "hill": 16, "highland": 26, "plain": 34, "lowland": 15},
    },
    "erosion.coasts": 0.3,
    "water.lakes": 0.9,
    "cover": {"moisture": 0.65, "beach": 0.006},
}
ENDLESS = {
    "seed": 1,
    "terrain.method": "endless",
    "endless": {"x": 31_744, "y": -31_616},
    "scale.height": 1200,
    "layout.weights": {"mountain": 12, "hill": 14, "highland": 12, "plain": 26, "lowland": 66},
    "climate": {"latitude": 36, "span": 76, "cooling": 20},
    "cover": {"beach": 0.002, "tree_line": 0.7},
}
"""Its ranges are kilometres wide, and so they are high."""
