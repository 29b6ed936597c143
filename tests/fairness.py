"""`python -m tests.fairness` fits the quick score to played matches, and then checks it on others.

It prints the weights for `play/tactics/quick_score.py`. With `check` it only checks today's.
"""

import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy.optimize import minimize
from scipy.stats import spearmanr

import playground as pg
from playground.core.threads import CORES
from playground.play.tactics.quick_score import WEIGHTS
from playground.play.tactics.standings import shares

FITTED, HELD_OUT = range(1000, 1162), range(150)
PAIRS, MATCHES = 4, 200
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
    """Standings, and the first player's share of the wins. With no pairs, the starts are found."""

    def play(seed):
        changes = {"seed": seed, "skirmish.matches": MATCHES, **variety[seed % len(variety)]}
        world = pg.World(pg.Recipe().with_changes(changes), {})
        with pg.limit_threads(1):
            worlds = with_random_starts(world, pairs) if pairs else [world]
            rates = [
                (each.standings, each.pipeline.battle.playtested.win_rates)
                for each in worlds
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


def mean_share(standings):
    """The simple score to beat: the mean of five figures, each as a share of the players' mean."""
    names = "land", "resources", "fresh_water", "territory", "to_rival"
    return shares(np.column_stack([getattr(standings, name) for name in names])).mean(axis=1)


def check():
    standings, rates = played(HELD_OUT, 2)
    for name, score in (
        ("The quick score", lambda each: each.scores),
        ("The mean share", mean_share),
    ):
        correlation = spearmanr([score(each)[0] for each in standings], rates).statistic
        print(
            f"{name}: rank correlation {correlation:.2f} over {len(rates)} pairs of random starts"
        )
    _, rates = played(HELD_OUT, 0)
    fair = np.mean(abs(np.subtract(rates, 0.5)) <= 0.1 + 1e-9)
    print(f"Found starts give the weaker 40% or more on {fair:.0%} of {len(rates)} maps")


if __name__ == "__main__":
    if sys.argv[1:] != ["check"]:
        WEIGHTS[:] = weights = fit().round(2)
        print(f"WEIGHTS = np.array({weights.tolist()})")
    check()
