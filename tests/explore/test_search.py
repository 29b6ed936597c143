import numpy as np
import pytest

import playground as pg
from playground.explore.rules import metric_rule, shortfall

RULES = ["dungeon.boss_distance >= 9", "dungeon.dead_ends > 1", "dungeon.loop_count <= 2"]


def test_it_gives_the_first_matches_in_order_with_their_tally():
    table = pg.sweep(pg.Recipe(), range(100, 60_000), metrics="dungeon")
    holds = [
        table["dungeon.boss_distance"] >= 9,
        table["dungeon.dead_ends"] > 1,
        table["dungeon.loop_count"] <= 2,
    ]
    expected = table[np.all(holds, axis=0)].head(700)
    found, tried = pg.search(pg.Recipe(), RULES, 700, first_seed=100), expected.index[-1] + 1
    assert found.values.tolist() == expected[found.columns].values.tolist()
    assert (found.attrs["tried"], found.attrs["pass_rate"]) == (tried, 700 / tried)
    assert found.attrs["hardest_rule"] == RULES[np.argmin([each[:tried].sum() for each in holds])]


def test_finding_nothing_stops_at_the_budget_and_shows_the_near_misses():
    with pytest.warns(
        UserWarning, match=r"(?s)stopped at its budget: 0 of 500 seeds.*nearest misses"
    ):
        found = pg.search(pg.Recipe(), "dungeon.boss_distance > 11", budget=500)
    assert found.empty
    best = pg.sweep(pg.Recipe(), range(500), metrics="dungeon").nlargest(5, "dungeon.boss_distance")
    assert [miss["seed"] for miss in found.attrs["near_misses"]] == best["seed"].tolist()


def test_rules_may_name_a_users_own_metric_which_may_fail():
    found = pg.search(
        pg.Recipe(), ["share < 30%"], 2, metrics={"share": lambda world: 1 / world.recipe.seed}
    )
    assert found["seed"].tolist() == [4, 5]
    assert "1 could not be measured: The metric share failed: ZeroDiv" in found.attrs["summary"]


@pytest.mark.parametrize(
    ("text", "passing"),
    [
        ("players.fairness>=.5", [0.5, 1]),
        (" 50 % > players.fairness\n", [0, 0.3]),
        ("30% ≤ players.fairness < 1e0", [0.3, 0.5]),
        ("players.fairness = TRUE", [1]),
        ("players.fairness != -0", [0.3, 0.5, 1]),
    ],
)
def test_rules_read_as_they_are_written(text, passing):
    values = np.array([0, 0.3, 0.5, 1, np.nan])
    assert values[shortfall(metric_rule(text, pg.Recipe(), {})[0], values) == 0].tolist() == passing


@pytest.mark.parametrize(
    "text",
    [
        *("", ">", "7 > 6", "dungeon > 1", "dungeon.dead_ends", "dungeon.dead_ends >", None),
        *(
            "players.fairness > 90",
            "dungeon.dead_ends > nan",
            "dungeon.dead_ends > 1e999",
            "dungeon.dead_ends > 0,5",
        ),
        *("dungeon.dead_ends => 1", "dungeon.dead_ends > 1 > 0", "dungeon.dead_ends > ٣"),
        *("__import__('os').getpid() > 1", "dungeon.dead_ends > 1 or True", "9" * 100_000),
    ],
    ids=lambda text: repr(text)[:30],
)
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match=r"not a rule|no metric|group of metrics|write 0.9"):
        metric_rule(text, pg.Recipe(), {})
