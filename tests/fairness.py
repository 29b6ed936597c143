"""`python -m tests.fairness` checks the starts and their chances against played matches.

With `fit` it prints the weights of the quick score, for `play/tactics/quick_score.py`.
"""

import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import numpy as np
from scipy.optimize import minimize

import playground as pg
from playground.core.threads import CORES

FITTED, PAIRS, MATCHES = range(1000, 1162), 4, 200
# Nothing was fitted or tuned on these seeds, or on the matches that judge them.
HELD_OUT = {2: 100, 3: 50, 4: 50, 5: 8, 6: 8, 7: 6, 8: 6}
FIRST_SEED, JUDGING_MATCHES = 70_000, 480
# So that the weights suit more than the default map.
VARIETY = (
    *[{}] * 4,
    {"supply.day_length": 50},
    {"supply.flags": 0},
    {"supply.flags": 4},
    {"supply.flags": 16},
    {"layout.pattern": "island"},
)


def with_random_starts(world, pairs):
    """Anywhere on usable land that can be reached."""
    random = np.random.default_rng(world.recipe.seed)
    cells = np.flatnonzero(world.reachable & world.movement.usable)
    for _ in range(pairs * (len(cells) > 1)):
        starts = world.ground.middles(random.choice(cells, 2, replace=False))
        placed = (starts / world.recipe.scale.tile_width).tolist()
        yield pg.World(
            world.recipe.with_changes({"players.placed": placed}), world.pipeline.context.memory
        )


def played(seeds, pairs, variety=({},)):
    """Estimated standings, and the first player's share of the wins."""

    def play(seed):
        changes = {"seed": seed, "skirmish.matches": MATCHES, **variety[seed % len(variety)]}
        world = pg.World(pg.Recipe().with_changes(changes), {})
        with pg.limit_threads(1):
            rates = [
                (each.pipeline.battle.estimate, each.pipeline.battle.playtested.win_rates)
                for each in with_random_starts(world, pairs)
                if len(each.starts) == 2
            ]
        return [(standings, wins[0] / wins.sum()) for standings, wins in rates if wins.any()]

    with ThreadPoolExecutor(CORES) as pool:
        return zip(*(row for rows in pool.map(play, seeds) for row in rows), strict=True)


def fit():
    """Logistic regression, with no weight below 0: no term should count against a start."""
    standings, rates = played(FITTED, PAIRS, VARIETY)
    leads = np.array([each.terms[0] - each.terms[1] for each in standings])

    def loss(weights):
        return np.mean(np.logaddexp(0, leads @ weights) - rates * (leads @ weights))

    count = leads.shape[1]
    return minimize(loss, np.ones(count), bounds=[(0, None)] * count, tol=1e-12).x


def judged(count, seed):
    """How far each player's chance is from its win rate, and the played balance."""
    world = pg.World(pg.Recipe(seed=seed, players={"count": count}, terrain={"tile_size": 16}), {})
    with pg.limit_threads(1):
        found = pg.playtest(world, JUDGING_MATCHES, first_seed=seed * JUDGING_MATCHES).attrs
        return abs(world.standings.chances - found["win_rates"]), found["balance"]


def check():
    print("| Players | Maps | Chances within 10 points | Balance ≥ 0.45 | Median balance |")
    with ProcessPoolExecutor() as pool:
        for count, maps in HELD_OUT.items():
            seeds = range(FIRST_SEED, FIRST_SEED + maps)
            errors, balances = zip(*pool.map(partial(judged, count), seeds), strict=True)
            true, fair = np.mean(np.concatenate(errors) <= 0.1), np.mean(np.array(balances) >= 0.45)
            print(f"| {count} | {maps} | {true:.0%} | {fair:.0%} | {np.median(balances):.2f} |")


if __name__ == "__main__":
    if sys.argv[1:] == ["fit"]:
        print(f"WEIGHTS = np.array({fit().round(2).tolist()})")
    else:
        check()
