"""The presets of other climates, with their own props and resources."""

from typing import Any

from playground.recipe.sections.biomes import BIOMES
from playground.recipe.sections.props import BUSH, REED, ROCK


def _resource(name: str, where: str, colour: str, value: int, spacing: float) -> dict[str, Any]:
    looks = {"shape": "marker", "colour": colour, "min_size": 20, "max_size": 20}
    return {"name": name, "where": where.split(", "), "value": value, "spacing": spacing, **looks}


def default_biomes(*own: dict[str, Any], **changes: dict[str, Any]) -> list[dict[str, Any]]:
    """The default biomes with these changes, and any new ones after the two of water."""
    usual = [biome.model_dump() | changes.get(biome.name, {}) for biome in BIOMES]
    return [*usual[:2], *own, *usual[2:]]


OASIS = {
    "name": "oasis",
    "where": ["to_fresh_water < 24", "slope < 12"],
    "colour": "#6c9f4e",
    "dry_colour": "#8fae58",
    "opacity": 0.8,
    "woods": 0.55,
    "density": 0.7,
    "trees": ["palm"],
}
DESERT_SCRUB = BUSH | {
    "name": "scrub",
    "shape": "tuft",
    "colour": "#a39b52",
    "spacing": 6.5,
    "where": ["slope < 20"],
}
_RED_ROCK = {
    "name": "red rock",
    "where": ["temperature < 22.4"],
    "colour": "#a2654a",
    "dry_colour": "#c58a5e",
    "opacity": 0.8,
    "woods": 0,
    "speed": 0.8,
    "habitable": False,
}
# About one land tile in six, and one tile of coast in ten. The rare ones choose their tiles first.
TILE_RESOURCES = [
    _resource("gold", "slope >= 12, temperature > -7", "#f5c92e", 4, 560),
    _resource("gems", "biome == jungle or savanna, forest > 0.3", "#e0408a", 4, 480),
    _resource("iron", "slope >= 8, temperature > -7", "#c2563c", 3, 330),
    _resource("horses", "biome == grassland or steppe or savanna, forest < 0.3", "#9a6238", 3, 310),
    _resource("bananas", "biome == jungle", "#d7e04a", 2, 210),
    _resource("wheat", "biome == grassland or steppe or marsh, slope < 10", "#f3e6a0", 2, 220),
    _resource("cattle", "biome == grassland or savanna, forest < 0.4", "#f09a3e", 2, 240),
    _resource("furs", "biome == tundra or taiga or temperate forest", "#b08a6a", 2, 210),
    _resource("incense", "biome == desert", "#b57edc", 2, 270),
    _resource("marble", "temperature > -7", "#f4f1ea", 1, 400),
    _resource("whales", "7.5 <= depth < 9.5", "#3d4fc4", 3, 700),
    _resource("fish", "0 < depth < 7.5", "#8fe3e6", 2, 210),
]
CLIMATES: dict[str, dict[str, Any]] = {
    "planet": {
        "seed": 1,
        "layout": {
            "pattern": "plates",
            "continents": 4,
            "margin": 2,
            "by_tile": True,
            "grid": "hex",
            "columns": 80,
            "rows": 52,
            "wrap": True,
            "weights": {"mountain": 5, "hill": 9, "highland": 9, "plain": 32, "lowland": 95},
        },
        "terrain.tile_size": 16,
        "climate": {"latitude": 0, "span": 156, "rain_contrast": 0.6},
        "water.rivers": 0.24,
        "forest": {"radius": 12, "largest_crown": 7},
        "towns.count": 0,
        "ruins.count": 0,
        "props": TILE_RESOURCES,
        "travel.water_speed": 2,
        "players": {"count": 8, "spread": True, "nearby": 120},
        "supply": {"flags": 24, "day_length": 300},
    },
    "desert": {
        "seed": 5,
        "layout.weights": {"mountain": 5, "hill": 20, "highland": 16, "plain": 42, "lowland": 17},
        "landforms": [
            {
                "kind": "dunes",
                "height": 4.5,
                "size": 44,
                "angle": 20,
                "edge": 25,
                "dryness": 0,
                "where": ["30 < height < 40", "to_sea > 50"],
            }
        ],
        "erosion.strength": 0.8,
        "climate": {"latitude": 24, "cooling": 10, "rain_contrast": 0.9},
        "biomes": default_biomes(OASIS, _RED_ROCK, desert={"habitable": True, "woods": 0.1}),
        "water": {"rivers": 0.5, "lakes": 0.6},
        "cover": {"snow_line": 2, "moisture": 0.36},
        "towns": {"count": 3, "field_reach": 20},
        "props": [
            ROCK | {"colour": "#b9784f", "spacing": 6.5, "where": ["10 <= slope <= 45"]},
            DESERT_SCRUB,
            REED,
        ],
    },
    "arctic": {
        "seed": 4,
        "layout.weights": {"mountain": 14, "lowland": 60},
        "climate": {"latitude": 65, "span": 26, "cooling": 18},
        "biomes": default_biomes(tundra={"habitable": True}),
        "towns": {"count": 2, "radius": 40, "field_reach": 0},
        "props": [
            ROCK | {"spacing": 8},
            {
                "name": "ice floe",
                "where": ["-10 < temperature < -5.5", "depth > 1"],
                "spacing": 13,
                "clumping": 0.6,
                "colour": "#e9f3f8",
                "min_size": 2,
                "max_size": 11,
                "most": 4000,
            },
        ],
    },
    "tropics": {
        "seed": 2,
        "layout": {"pattern": "island", "weights": {"mountain": 6, "lowland": 70}},
        "climate": {"latitude": 8, "cooling": 9, "rain_contrast": 0.45},
        "water.rivers": 0.65,
        "cover": {"beach": 0.022, "tree_line": 0.8, "snow_line": 2, "moisture": 0.42},
        "towns": {"count": 3, "radius": 40, "field_reach": 24},
        "ruins.count": 4,
        "props": [ROCK, BUSH | {"colour": "#4f9a3c"}, REED],
    },
}
