"""An independent judge of what an arena promises. It floods the finished ground with SciPy.

`python -m tests.arenas` judges 200 seeds of each style.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from scipy import ndimage

import playground as pg

STYLES = "ladder", "lanes", "hill", "islands"
# In tiles.
BASE_RADIUS = 0.5


def broken_promises(recipe):
    world = pg.generate(recipe)
    cell, tile, arena = world.ground.spacing, recipe.scale.tile_width, recipe.arena
    is_open, bases = np.isfinite(world.movement.costs), world.bases
    y, x = (np.indices(is_open.shape) + 0.5) * cell
    at = tuple((bases[["y", "x"]].to_numpy() // cell).astype(int).T)

    def regions_without(cells):
        return ndimage.label(is_open & ~cells)[0]

    def near_line(points, reach):
        on_line = np.zeros_like(is_open)
        columns, rows = (np.linspace(*points, 60) // cell).astype(int).T
        on_line[rows.clip(0, len(y) - 1), columns.clip(0, y.shape[1] - 1)] = True
        return ndimage.distance_transform_edt(~on_line) * cell <= reach

    yield from (f"fault: {fault.text}" for fault in world.faults)
    regions = regions_without(np.zeros_like(is_open))
    if len({*regions[at]}) > 1 or not regions[at].all():
        yield "a base cannot be reached"
    if not np.isin(
        regions[tuple((world.resources[:, ::-1] // cell).astype(int).T)], regions[at]
    ).all():
        yield "a resource cannot be reached"
    sizes = np.bincount(regions.ravel())
    sizes[[0, *regions[at]]] = 0
    if sizes.max() * cell**2 > np.pi * (BASE_RADIUS * tile) ** 2:
        yield f"dead pocket: at {np.argwhere(regions == sizes.argmax()).mean(0)[::-1] * cell}"
    for base in bases.itertuples():
        room = np.hypot(x - base.x, y - base.y) < 0.9 * BASE_RADIUS * tile
        if not is_open[room].all() or world.ground.gradient[room].max() > 0.03:
            yield f"a base is not level: {base}"
        if (np.hypot(*(world.resources - (base.x, base.y)).T) < tile).sum() < 4:
            yield f"a base lacks resources: {base}"
    # An ally may reach a player's expansion first.
    teams = np.append(world.teams, -1)
    owned = Counter(zip(teams[bases.player], bases.role, strict=True))
    for team, size in Counter(world.teams.tolist()).items():
        found = [owned[team, role] / size for role in ("main", "natural", "expansion")]
        if found != [1, 1, arena.bases - 2]:
            yield f"bases are not as asked: {found}"

    ramps = [
        (ends, each.width)
        for each in world.pinned().features
        if each.kind == "ramp"
        for ends in recipe.symmetry.images(np.array(each.path) * tile)
    ]
    for number in np.flatnonzero(bases.role == "main"):
        centre = bases[["x", "y"]].to_numpy()[number]
        ends, width = min(ramps, key=lambda ramp: np.hypot(*(ramp[0] - centre).T).min())
        parts = regions_without(near_line(ends, width / 2 + 2 * cell))[at]
        if (parts == parts[number]).sum() > 1:
            yield "a main has another way in"

    naturals = bases[bases.role == "natural"]
    rivals = naturals[world.teams[naturals.player] != world.teams[0]]
    if arena.lanes > 1 and (spot := single_choke(world, is_open, naturals.iloc[0], rivals.iloc[0])):
        yield f"only one way: through {spot}"


def single_choke(world, is_open, one, other):
    """Where one blockade would part two naturals, beyond the ground before each."""
    cell, tile = world.ground.spacing, world.recipe.scale.tile_width
    ends = np.array([(one.x, one.y), (other.x, other.y)])
    if (route := world.route(*ends)) is None:
        return None
    y, x = (np.indices(is_open.shape) + 0.5) * cell
    along = np.append(0, np.hypot(*np.diff(route.points, axis=0).T).cumsum())
    home = 1.75 * np.hypot(*(ends[0] - world.starts[0]))
    for spot in route.points[(along > home) & (along < along[-1] - home)][::8]:
        regions = ndimage.label(is_open & (np.hypot(x - spot[0], y - spot[1]) > 0.5 * tile))[0]
        if len({*regions[tuple((ends[:, ::-1] // cell).astype(int).T)]}) > 1:
            return spot.tolist()
    return None


def judged(recipe):
    with pg.limit_threads(1):
        try:
            return list(broken_promises(recipe))
        except pg.RecipeError as error:
            return [f"refused: {error}"]


def main(seeds=200, first=0):
    with ProcessPoolExecutor() as pool:
        for style in STYLES:
            numbers = range(first, first + seeds)
            recipes = [pg.preset(style).with_changes({"seed": seed}) for seed in numbers]
            found = dict(zip(numbers, pool.map(judged, recipes, chunksize=5), strict=True))
            print(
                f"{style}: {sum(not each for each in found.values())} of {seeds} keep every promise"
            )
            for seed, broken in found.items():
                for text in broken[:1]:
                    print(f"  seed {seed}: {text}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
