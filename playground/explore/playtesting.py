"""Letting bots play a map: one match, or a table of many."""

from typing import TYPE_CHECKING

import numpy as np

from playground.core import checks
from playground.core.progress import announced
from playground.explore.sweeps import Progress
from playground.play.battle.bots import TEMPERAMENTS
from playground.play.battle.matches import Match, film_match, tallies
from playground.recipe.sections.skirmish import MAX_MATCHES
from playground.world import World, as_world

if TYPE_CHECKING:
    from pandas import DataFrame


@announced("Playing a match")
def skirmish(world: World, seed: checks.Seed = 0) -> Match:
    """One match by the recipe's `skirmish` rules. It has a `winner`, `scores` and a `film`."""
    return film_match(
        as_world(world).pipeline.battle.battlefield, world.recipe, checks.as_seed(seed)
    )


@announced("Playing", "matches")
def playtest(
    world: World,
    matches: int | None = None,
    *,
    first_seed: checks.Seed = 0,
    progress: Progress | None = None,
) -> "DataFrame":
    """A row for each match: its `seed`, `winner` (a player's index, or −1), `team` and `days`.

    It plays the recipe's `skirmish.matches`, unless `matches` is given. Each player N has
    `score_N`, `survivors_N`, `temperament_N` and `skill_N`. The table's `attrs` hold `win_rates`,
    their 95% `intervals`, `contributions`, `balance` and `draws`.
    """
    import pandas as pd

    recipe = as_world(world).recipe
    wanted = recipe.skirmish.matches if matches is None else matches
    count = checks.whole_number("matches", wanted, 1, MAX_MATCHES)
    first = checks.as_seed(first_seed, "first_seed")
    seeds = np.arange(first, first + count) % (checks.MAX_SEED + 1)
    for tally in tallies(world.pipeline.battle.battlefield, recipe, seeds.astype(np.uint32)):
        if progress:
            progress(len(tally), count)
    results = tally.results
    columns = {"seed": seeds, "winner": results.winners, "days": results.days}
    for name, values in (
        ("score", results.scores),
        ("survivors", results.survivors),
        ("temperament", np.array(TEMPERAMENTS)[results.temperaments]),
        ("skill", results.skills),
    ):
        columns |= {f"{name}_{player}": own for player, own in enumerate(values.T)}
    table = pd.DataFrame(columns | {"team": tally.winning_teams})
    table.attrs = {"win_rates": tally.win_rates.tolist(), "intervals": tally.intervals.tolist()}
    table.attrs |= {"balance": tally.balance, "draws": tally.draws}
    table.attrs["contributions"] = tally.contributions.tolist()
    return table
