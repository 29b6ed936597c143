"""The presets that show kinds of dungeon."""

from typing import Any

ROGUELIKE: dict[str, Any] = {
    "seed": 11,
    "dungeon": {
        "rooms": 16,
        "extra_rooms": 4,
        "branching": 60,
        "loops": 30,
        "bounded": True,
        "boss_in_dead_end": True,
        "locks": 2,
        "treasure": 1,
        "shops": 1,
        "secrets": 1,
        "floors": 3,
    },
}

_THRONE_ROOM = """
    ######+###########+####
    ###...................#
    ##....#..#..#..#..#...#
    #..b..................#
    #T....@...............+
    #..b..................#
    ##....#..#..#..#..#...#
    ###...................#
    ######+###########+####
"""
_OSSUARY = """
    #####+#####
    #s#s#.#s#s#
    #.........#
    +....@....+
    #.........#
    #s#s#.#s#s#
    #####+#####
"""
_VAULT = """
    ####+####
    ##.....##
    #c.#.#.c#
    +...@...+
    #c.#.#.c#
    ##.....##
    ####+####
"""
_GATEHOUSE = """
    #####+#####
    ###.....###
    ##.......##
    #..#...#..#
    +....@....+
    #..#...#..#
    ##.......##
    ###.....###
    #####+#####
"""
_TEMPLATES: list[dict[str, Any]] = [
    {"name": "gatehouse", "role": "start", "grid": _GATEHOUSE, "to_floor": 1, "populated": False},
    {
        "name": "throne room",
        "role": "boss",
        "grid": _THRONE_ROOM,
        "marks": {"T": "throne", "b": "brazier"},
    },
    {"name": "vault", "role": "treasure", "grid": _VAULT, "marks": {"c": "chest"}},
    {"name": "ossuary", "grid": _OSSUARY, "marks": {"s": "sarcophagus"}},
]


def _kind(name: str, floors: tuple[int, int], weight: int, colour: str, **more: Any) -> Any:
    depths = dict(zip(("from_floor", "to_floor"), floors, strict=True))
    return {"name": name, "weight": weight, "colour": colour, **depths, **more}


CRYPT: dict[str, Any] = {
    "name": "The Sunken Crypt",
    "seed": 6,
    "dungeon": {
        "style": "halls",
        "rooms": 15,
        "branching": 45,
        "loops": 45,
        "boss_in_dead_end": True,
        "locks": 2,
        "treasure": 1,
        "secrets": 1,
        "obstacles": 25,
        "enemies": 35,
        "template_share": 12,
        "templates": _TEMPLATES,
        "spawns": [
            _kind("skeleton", (1, 100), 5, "#c8323e"),
            _kind("ghoul", (1, 100), 2, "#5d8a3a", threat=3),
            _kind("coins", (1, 100), 1, "#e0a400", role="loot"),
        ],
    },
}

DESCENT: dict[str, Any] = {
    "name": "The Long Descent",
    "seed": 5,
    "dungeon": {
        "style": "halls",
        "floors": 10,
        "rooms": 8,
        "extra_rooms": 2,
        "branching": 45,
        "loops": 40,
        "boss_in_dead_end": True,
        "treasure": 1,
        "obstacles": 30,
        "enemies": 100,
        "template_share": 10,
        "templates": [each | {"to_floor": min(each.get("to_floor", 6), 6)} for each in _TEMPLATES],
        "by_floor": [
            {"floor": 3, "rooms": 12, "locks": 1, "shops": 1},
            {"floor": 5, "style": "mixed", "rooms": 16, "secrets": 1, "enemies": 75},
            {"floor": 7, "style": "caves", "rooms": 20, "locks": 2, "shops": 0, "enemies": 35},
            {"floor": 10, "rooms": 26, "locks": 3, "great_halls": 45},
        ],
        "spawns": [
            _kind("rat", (1, 3), 6, "#9a7b5a"),
            _kind("skeleton", (1, 6), 4, "#c8323e", threat=2),
            _kind("ghoul", (4, 8), 3, "#5d8a3a", threat=3),
            _kind("spider", (6, 100), 4, "#7a4fb0", threat=3),
            _kind("troll", (8, 100), 1, "#2d6e78", threat=8),
            _kind("coins", (1, 100), 5, "#e0a400", role="loot"),
            _kind("gem", (5, 100), 2, "#35b7d6", role="loot"),
        ],
    },
}
