"""Digests of whole worlds. `python -m tests.digests > tests/golden.json` renews the golden ones."""

import hashlib
import json

import numpy as np

import playground as pg
from playground.generators.dungeon.site import Tile
from playground.recipe.presets.catalogue import PRESETS

RELEASED_THREE = pg.Recipe(players={"count": 3, "room": 0, "search": "estimate"})


def layers(world):
    arrays = {
        name: getattr(world, name)
        for name in ("heights", "water", "cover", "tiles", "trees", "houses", "ruins", "entrances")
    }
    arrays |= {"species": world.forest.species, "sizes": world.forest.sizes}
    arrays |= {
        "roads": world.roads.strokes,
        "fields": world.fields.parcels,
        "stones": world.rings.standing,
    }
    arrays |= {
        "names": np.frombuffer(" ".join(each.name for each in world.names).encode(), np.uint8)
    }
    arrays |= {"temperature": world.temperature, "biomes": world.biomes}
    arrays |= {f"props {name}": points for name, points in world.props.items()}
    for number, dungeon in enumerate(world.dungeons):
        arrays[f"dungeon {number}"] = dungeon.rooms
        for name in ("links", "locks", "treasure", "shops", "secrets"):
            arrays[f"dungeon {number} {name}"] = np.concatenate(
                [getattr(floor, name) for floor in dungeon.floors]
            )
        # What stands on the floor goes apart, since it alone has moved since the release.
        plan = dungeon.plan()
        is_obstacle = plan.tiles == Tile.OBSTACLE
        arrays[f"dungeon {number} plan"] = plan.tiles + is_obstacle
        arrays[f"furniture {number}"] = np.vstack(
            [np.argwhere(is_obstacle), plan.enemies, plan.loot]
        )
    return arrays


def analyses(world):
    arrays = {name: getattr(world, name) for name in ("starts", "resources", "flags", "flag_views")}
    return arrays | {
        "scores": world.standings.scores,
        "nearby land": world.standings.land,
        "costs": world.movement.costs,
        "chokepoints": np.array([each.ends for each in world.chokepoints]),
        "supply": world.supply.reach(),
        "control": world.control.owners,
        "reachable": world.reachable,
    }


def digest(*arrays):
    return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()[:16]


def world_digest(world):
    return digest(*layers(world).values())


def by_layer(world):
    """As `tests/recipes/maps-1.json` has them."""
    arrays = layers(world)
    groups = {
        "land": ("heights", "water", "cover", "tiles"),
        "scatter": ("trees", "species", "sizes", "houses", "ruins", "stones", "roads", "fields"),
        "dungeons": [name for name in arrays if name.startswith("dungeon")],
    }
    points = ("entrances", "starts", "resources", "flags")
    return {group: digest(*map(arrays.get, names)) for group, names in groups.items()} | {
        name: digest(getattr(world, name)) for name in points
    }


def by_part(world):
    """As `tests/recipes/maps-2.json` has them: finer, so that a fix shows all that it moves."""
    arrays = layers(world) | analyses(world)
    released_columns = world.tile_table().loc[:, :"start"]
    arrays["table"] = np.frombuffer(released_columns.to_csv(lineterminator="\n").encode(), "u1")
    arrays["working heights"] = world.field("height")
    groups = {
        "land": ("working heights", "water", "tiles", "temperature", "biomes"),
        "heights": ("heights", "cover"),
        "ruins": ("ruins", "stones"),
        "towns": ("roads", "houses", "fields"),
        "trees": ("trees", "species", "sizes"),
        "props": [name for name in arrays if name.startswith("props")],
        "dungeons": [name for name in arrays if name.startswith(("dungeon", "furniture"))],
        "play": ("starts", "scores", "costs", "chokepoints", "supply", "control", "reachable"),
    }
    groups |= {name: [name] for name in ("names", "entrances", "resources", "flags", "table")}
    return {group: digest(*map(arrays.get, names)) for group, names in groups.items()}


def endless_arrays():
    landforms = [{"kind": "mesa", "count": 4}, {"kind": "karst", "where": ["slope < 9"]}]
    land = pg.Endless(pg.preset("endless").with_changes({"landforms": landforms}))
    for place in ((112, -119, 0), (3, -4, 5), (-90, 70, 9)):
        chunk = land.chunk(*place)
        yield from (
            chunk.heights,
            chunk.biomes,
            chunk.cover,
            chunk.made.things,
            chunk.made.segments,
        )


def all_digests(presets=PRESETS):
    heights = pg.diamond_square(1025, seed=1)
    return {
        **{name: world_digest(pg.generate(pg.preset(name))) for name in presets},
        "released matches": digest(*pg.generate(RELEASED_THREE).pipeline.battle.playtested.results),
        "play": digest(*analyses(pg.generate(pg.Recipe(players={"count": 3}))).values()),
        "matches": digest(
            *pg.generate(pg.Recipe(players={"count": 3})).pipeline.battle.playtested.results
        ),
        "chunks": digest(*endless_arrays()),
        "diamond_square": digest(heights),
        "smooth": digest(pg.smooth(heights, 4)),
        "maximal": digest(pg.poisson_disk(90, 60, 1, seed=1, mask=[[1, 0.3, 0]])),
        "bridson": digest(pg.poisson_disk(90, 60, 1, seed=1, method="bridson")),
    }


if __name__ == "__main__":
    with pg.limit_threads(1):
        print(json.dumps(all_digests(), indent=2))
