"""Random rules and templates for dungeons."""

import numpy as np
from scipy import ndimage

import playground as pg
from playground.recipe.sections.dungeon.nucleus import grow_nucleus
from playground.recipe.sections.dungeon.stamps import SIDES

STYLES = ("rooms", "halls", "caves", "mixed")
ROLES = ("any", "any", "start", "boss", "treasure", "shop", "secret")
# Each would end a string, start a comment or be filled in, if it were not kept as text.
AWKWARD_NAMES = ('say "hi"', "back\\slash\\u0022", "*/ // # {{ x }} %s", "<b>&'竜🐉")


def random_rules(random, most_rooms=60):
    """Any layout that can be met, and often at the very limit."""

    def up_to(most):
        return int(
            random.choice([0, most, random.integers(most + 1), random.integers(min(most, 3) + 1)])
        )

    columns, rows = random.integers(1, 8, 2).tolist()
    bounded = random.random() < 0.5
    most = min(columns * rows, most_rooms) if bounded else most_rooms
    rooms = 1 + up_to(most - 1)
    treasure, shops, secrets, _ = random.multinomial(up_to(max(rooms - 2, 0)), [0.25] * 4).tolist()
    rules = {
        "rooms": rooms,
        "extra_rooms": up_to(most - rooms),
        "branching": up_to(100),
        "loops": 100 - up_to(100),
        "bounded": bounded,
        "columns": columns,
        "rows": rows,
        "boss_in_dead_end": rooms > 1 and random.random() < 0.5,
        "locks": up_to(rooms - 1),
        "treasure": treasure,
        "shops": shops,
    }
    spare = grow_nucleus(rooms, rules["locks"], secrets, (columns, rows) if bounded else None).spare
    return rules | {"secrets": min(secrets, spare)}


def random_floors(seed, count):
    random = np.random.default_rng(seed)
    for _ in range(count):
        rules = random_rules(random)
        yield rules, pg.generate_dungeon(seed=int(random.integers(2**32)), **rules)


def _row(random, name):
    first = int(random.integers(1, 3))
    depths = {"from_floor": first, "to_floor": first + int(random.integers(4))}
    return {"name": name, "weight": int(random.integers(5)), **depths}


def _with_doors(random, signs):
    """Each side in turn faces north and gets one or two, in a notch for choice."""
    signs = np.pad(signs, 2, constant_values="#")
    for _ in range(4):
        signs = np.rot90(signs)
        is_inside = ~np.isin(signs, [*"#+="])
        depths = is_inside.argmax(axis=0)
        nearest = np.where(is_inside.any(axis=0), depths, len(signs))
        is_free = (ndimage.minimum_filter(nearest, 3) == depths) & is_inside.any(axis=0)
        lanes = [x for x in np.flatnonzero(is_free) if signs[depths[x], x] != "*"]
        lanes = random.permutation(lanes).tolist()
        for first in sorted(lanes[:5], key=lambda x: -depths[x])[:2]:
            row, stop = signs[depths[first] - 1], first + random.integers(1, 4)
            if {*range(first, stop)} <= {*lanes} and (row[first - 1 : stop + 1] == "#").all():
                row[first:stop] = "=" if stop > first + 1 else "+"
            elif row[first] == "#":
                row[first] = "+"
    return signs


def random_template(random, name):
    """The largest piece of some noise, with obstacles and marks, up to the greatest size.

    Half have notches, and doors of every width drawn wherever those can be.
    """
    shape, has_doors = random.choice([1, 3, 8, 9, 10, 11, 12, 24], 2), random.random() < 0.5
    noise = (random.random(shape) < (0.95 if has_doors else 0.8)) | (shape.min() == 1)
    is_notch = np.zeros(shape, bool)
    for _ in range(4 * has_doors):
        is_notch = np.rot90(is_notch)
        is_notch[tuple(map(slice, random.integers(np.add(is_notch.shape, 1) // 2)))] = True
    pieces, _ = ndimage.label(noise & ~is_notch)
    is_floor = pieces == np.bincount(pieces.ravel(), pieces.ravel() > 0).argmax()
    signs = np.where(is_floor, random.choice([*"." * 20, "a", "7"], shape), "#")
    rows, columns = ndimage.find_objects(is_floor.astype(int))[0]
    signs = signs[rows, columns]
    signs[(signs == "#") & ~is_notch[rows, columns] & (random.random(signs.shape) < 0.5)] = "*"
    if has_doors:
        signs = _with_doors(random, signs)
    return {
        **_row(random, name),
        "grid": ["".join(row) for row in signs],
        "role": str(random.choice(ROLES)),
        "marks": {"a": str(random.choice(AWKWARD_NAMES))},
        "doors": random.permutation(SIDES)[: random.choice([1, 2, 4, 4])].tolist(),
        **dict(
            zip(("turns", "mirrors", "populated"), (random.random(3) < 0.7).tolist(), strict=True)
        ),
    }


def random_look(random):
    """The rules of the plan alone."""
    shares = random.choice([0, 15, 50, 100], 5).tolist()
    names = ("great_halls", "obstacles", "enemies", "loot", "template_share")
    return {
        "style": str(random.choice(STYLES)),
        **dict(zip(names, shares, strict=True)),
        "templates": [
            random_template(random, name) for name in AWKWARD_NAMES[: random.choice([0, 4, 4])]
        ],
        "spawns": [
            _row(random, name) | {"role": str(random.choice(["enemy", "loot"]))}
            for name in AWKWARD_NAMES[: random.integers(5)]
        ],
    }


def random_dungeon(random, most_rooms=60):
    """Three floors, of which the last has other rules."""
    top, deep = (random_rules(random, most_rooms) | random_look(random) for _ in range(2))
    deep["seed_offset"] = int(random.choice([0, 2**32 - 1]))
    return top | {"floors": 3, "by_floor": [{"floor": 3, **deep}]}
