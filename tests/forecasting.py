"""`python -m tests.forecasting` fits the forecast's network to played matches, and writes it."""

import json
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.special import softmax

import playground as pg
from playground.play.battle.matches import play
from playground.play.battle.trials import soft_wins
from playground.play.tactics import forecast
from playground.play.tactics.coarse import CoarseMap
from playground.play.tactics.forecast import FLAG, OTHER_START, OWN_START, Network
from playground.play.tactics.shortlist import LineupSearch, Prospects
from playground.play.tactics.teams import times_to_rivals

SEEDS = range(3000, 3480)
# The players of each line-up on a map. Each plays about a dozen matches.
COUNTS = (*[2, 3, 4] * 6, 5, 6, 8)
# And so many come from the shortlist of the network that is being replaced, to mend its mistakes.
SHORTLISTED = {2: 4, 3: 5, 4: 5}
VARIETY = (
    *[{}] * 7,
    {"supply.day_length": 70},
    {"supply.day_length": 200},
    {"supply.flags": 4},
    {"supply.flags": 14},
    {"layout.pattern": "island"},
)
UNITS, STEPS, BATCH = 24, 15_000, 96


def played(seed):
    """For some line-ups, the network's inputs and each player's share of the wins."""
    changes = {"seed": seed, "players.count": 4, **VARIETY[seed % len(VARIETY)]}
    pipeline, random = (
        pg.World(pg.Recipe().with_changes(changes), {}).pipeline,
        np.random.default_rng(seed),
    )
    coarse, stages = CoarseMap.of(pipeline.access.movement), pipeline.play
    spots, rows = coarse.blocks_at(pipeline.access.start_sites.points), []
    prospects = Prospects.of(coarse, spots, pipeline.early.assets, stages.flag_graph)
    if len(spots) <= 12:
        return []
    builder = stages._trial_builder(coarse)
    lineups = [spread_out(prospects, len(spots), count, random) for count in COUNTS]
    for count, kept in SHORTLISTED.items():
        sites = replace(pipeline.access.start_sites, slots=np.zeros(count, np.int32))
        found = (
            LineupSearch(prospects, sites, np.arange(count), 60, np.uint32(seed))
            .promising()
            .lineups
        )
        lineups += list(random.permutation(found[:60])[:kept])
    for lineup in lineups:
        count = len(lineup)
        seeds = count * random.integers(10**6) + np.arange(count * round(12 / count))
        battlefield = builder.with_starts(spots[lineup], np.arange(count))
        tally = play(battlefield, builder.recipe, seeds.astype(np.uint32))
        (nearness,), (worth,) = prospects.forecast.inputs(lineup[None])
        rows.append((nearness, worth, soft_wins(tally).mean(axis=0).astype(np.float32)))
    return rows


def spread_out(prospects, spots, count, random):
    """The most spread of a few random line-ups, so that they range from huddled to far apart."""
    lineups = random.random((random.choice([3, 8, 30]), spots)).argsort()[:, :count]
    return lineups[times_to_rivals(prospects.days, lineups, np.arange(count)).min(axis=1).argmax()]


def forward(network, nearness, worth):
    """The strengths, and what the gradient needs: the hidden units and their inputs."""
    lineups, players, posts, _ = nearness.shape
    kinds = np.where(np.arange(posts) < players, OTHER_START, FLAG)
    kinds = np.eye(3, dtype=np.float32)[np.where(np.eye(players, posts), OWN_START, kinds)]
    rivals = np.stack([np.delete(nearness, own, 1).max(axis=1) for own in range(players)], axis=1)
    everyone = np.broadcast_to(nearness.sum(axis=1, keepdims=True), nearness.shape)
    kinds = np.broadcast_to(kinds, (lineups, *kinds.shape))
    inputs = np.concatenate([nearness, rivals, everyone, kinds], axis=3)
    hidden = np.maximum(np.tensordot(inputs, np.vstack(network[:-1]), 1), 0)
    return (hidden @ network.output * worth[:, None]).sum(axis=2), hidden, inputs


def gradient(network, nearness, worth, wins):
    """Of the mean cross-entropy."""
    strengths, hidden, inputs = forward(network, nearness, worth)
    errors = (softmax(strengths, axis=1) - wins)[..., None] * worth[:, None] / len(wins)
    inner = np.tensordot(inputs * errors[..., None], np.sign(hidden), ([0, 1, 2], [0, 1, 2]))
    layers = np.split(inner * network.output, np.cumsum(list(map(len, network[:-2]))))
    return Network(*layers, np.tensordot(errors, hidden, 3))


def fit(rows):
    """Adam, on batches whose line-ups have as many players and posts."""
    random, groups = np.random.default_rng(0), {}
    for row in rows:
        groups.setdefault(row[0].shape, []).append(row)
    groups = [list(map(np.array, zip(*group, strict=True))) for group in groups.values()]
    sizes, measures = np.array([len(group[0]) for group in groups]), rows[0][0].shape[-1]
    shapes = *[(measures, UNITS)] * 3, (3, UNITS), (UNITS,)
    network = Network(*(random.normal(0, 0.3, shape).astype(np.float32) for shape in shapes))
    means, squares = ([np.zeros(shape) for shape in shapes] for _ in range(2))
    for step in range(STEPS):
        group = groups[random.choice(len(groups), p=sizes / sizes.sum())]
        batch = random.integers(len(group[0]), size=BATCH)
        slopes = gradient(network, *(each[batch] for each in group))
        for weights, slope, mean, square in zip(network, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            weights -= 0.02 * (1 - step / STEPS) * mean / (np.sqrt(square) + 1e-7)
    return network


def write(network):
    lines = (
        f' "{name}": {json.dumps(each.astype(float).round(3).tolist())}'
        for name, each in network._asdict().items()
    )
    text = "{\n" + ",\n".join(lines).replace("], [", "],\n  [") + "\n}\n"
    Path(forecast.__file__).with_suffix(".json").write_text(text)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        write(fit([row for rows in pool.map(played, SEEDS) for row in rows]))
