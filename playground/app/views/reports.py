"""Each analysis in numbers: a headline, and a table whose first row names its columns."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from playground.app.state.frame import Frame
from playground.app.state.labels import with_labels
from playground.app.views.markers import ends, first_rival
from playground.app.views.match import why_unwatchable
from playground.core.arrays import Floats, Indices
from playground.core.text import tr, trn
from playground.pipeline.notes import fairness_notes
from playground.pipeline.resources import resource_kinds
from playground.play.tactics.chokepoints import Chokepoint
from playground.play.tactics.standings import Standings, shares
from playground.render.players import Side, player_label, sides_of, table_rows
from playground.world import World

NO_BREAK = "\u00a0"


class Report(NamedTuple):
    headline: str
    detail: str
    head: list[str]
    rows: list[list[str]]
    colours: Iterable[str] = ()
    """A swatch for each row. A team's players have none."""


def _by_team(
    teams: Indices, cells: Callable[[Side], Iterable[str]]
) -> tuple[list[list[str]], list[str]]:
    """A table's rows and their colours."""
    rows = table_rows(teams)
    return [[row.label, *cells(row)] for row in rows], [row.colour for row in rows]


def _travel(frame: Frame) -> Report:
    world, points = frame.world, ends(frame)
    rival = player_label(first_rival(world.teams))
    name = tr("A to B") if frame.view_state.route else tr("P1 to {rival}", rival=rival)
    reason = ""
    if len(points) < 2:
        headline = tr("Click where the route ends")
    elif route := world.route(*points):
        headline = f"{name}: {_time(route.seconds)}, {route.length:,.0f} m"
    else:
        headline = tr("{name}: no route", name=name)
        reason = with_labels(world.why_no_route(*points)) + " "
    dry = world.ground.dry
    unreachable = (dry & ~world.reachable).sum() / max(dry.sum(), 1)
    rows = [
        [
            "{}: {} – {}".format(number, *map(player_label, each.players)),
            f"{each.width:,.0f} m",
            _way_round(each),
        ]
        for number, each in enumerate(world.chokepoints, 1)
    ]
    detail = reason + tr(
        "{unreachable:.0%} of the land is out of every player's reach.", unreachable=unreachable
    )
    if not rows:
        detail += " " + tr("There is no chokepoint.")
    return Report(headline, detail, [tr("Chokepoint"), tr("Width"), tr("Way round adds")], rows)


def _way_round(chokepoint: Chokepoint) -> str:
    delay = chokepoint.joint_delay
    text = _time(delay) if math.isfinite(delay) else tr("no way round")
    if not chokepoint.alternatives:
        return text
    numbers = ", ".join(str(place + 1) for place in chokepoint.alternatives)
    return tr("{delay}, with {numbers} closed too", delay=text, numbers=numbers)


def _starts(frame: Frame) -> Report:
    """It plays no match, so it may be a guess. `played_starts` then follows it."""
    pipeline = frame.world.pipeline
    report = _standings(pipeline.battle.estimate, frame)
    if pipeline.battle.trusts_estimate:
        return report
    return report._replace(headline=tr("Playing…"))


def played_starts(frame: Frame) -> Report:
    report, notes = _standings(frame.world.standings, frame), fairness_notes(frame.world.pipeline)
    return report._replace(detail=" ".join([*map(with_labels, notes), report.detail]))


def _standings(table: Standings, frame: Frame) -> Report:
    is_overseas, sides = frame.recipe.players.spread, sides_of(table.teams)
    hectares = ",.1f" if table.land.max(initial=0) >= 1 else ".2g"
    columns: list[tuple[str, str, Floats, Callable[[Floats], float], str]] = [
        (tr("Flags"), "", table.flags, np.sum, ",.0f"),
        (tr("Land"), "ha", table.land, np.sum, hectares),
        (tr("Resources"), "", table.resources, np.sum, ",.0f"),
        (tr("Water"), "m", table.fresh_water, np.sum, ",.0f"),
        (tr("Territory"), "ha", table.territory, np.sum, hectares),
        (tr("Rival"), "s", table.to_rival, np.min, ",.0f"),
        (
            tr("Share") if is_overseas or table.yields is not None else tr("Chance"),
            "",
            table.chances,
            np.max,
            ".0%",
        ),
    ]

    if table.yields is not None:
        bonuses = np.bincount(
            frame.world.pipeline.table.facts.bonus.ravel(), minlength=len(table.teams) + 1
        )
        columns[:4] = [
            (tr("Yield"), "", table.yields, np.sum, ",.0f"),
            (tr("Bonuses"), "", bonuses[1:].astype(np.float64), np.sum, ",.0f"),
        ]

    def cells(row: Side) -> list[str]:
        found = [format(total(each[row.players]), form) for *_, each, total, form in columns]
        if not row.colour:
            found[-1] = f"({table.contributions[row.players[0]]:.0%})"
        return [each.replace("inf", "–") for each in found]

    rows, colours = _by_team(table.teams, cells)
    if len(sides) > 1:
        totals = ([total(each[side.players]) for side in sides] for *_, each, total, _ in columns)
        rows.append([tr("Ratio"), *(_evenness(np.array(each), frame) for each in totals)])
        if table.yields is not None:
            rows[-1][2] = ""  # Bonuses are uneven by design.
    if table.yields is not None:
        detail = tr(
            "A start's yield is that of the tiles within three. Fairness is the worst side's ÷ the "
            "best's. Bonus resources are yellow."
        ) + _added(frame.world)
    elif is_overseas:
        detail = tr(
            "Across continents, a player's share says how much it has: of land, resources, water "
            "and room. Fairness is the worst share ÷ the best, as is each ratio."
        )
    else:
        detail = tr(
            "A chance is the share of our bots' matches that a side wins. Fairness is the worst "
            "chance ÷ the best, as is each ratio. Land, resources and water count if nearby."
        )
    if len(sides) < len(table.teams):
        detail += " " + tr("In brackets is each player's part of its team's result.")
    headline = (
        tr("All drawn")
        if table.matches and not table.chances.any()
        else tr("Fairness {fairness:.2f}", fairness=table.fairness)
    )
    head = ["", *(f"{name}\n{f'({unit})' if unit else NO_BREAK}" for name, unit, *_ in columns)]
    return Report(headline, detail, head, rows, colours)


def _supply(frame: Frame) -> Report:
    supply, hour = frame.world.supply, frame.view_state.hour
    reaches = supply.reach(), supply.reach(hour)

    def cells(row: Side) -> list[str]:
        shares = (
            f"{supply.share(each[row.players[0]]):.0%}" * bool(row.colour) for each in reaches
        )
        return [str(np.isin(supply.holders, row.players).sum()), *shares]

    gaps, contested = supply.share(supply.gaps), supply.share(supply.contested)
    return Report(
        tr("Gaps {gaps:.0%}, contested {contested:.0%}", gaps=gaps, contested=contested),
        tr(
            "Shares of the land that can be reached. Units leave at 6 h and are back "
            "by 18 h: move the time of day to see where they can be."
        ),
        ["", tr("Flags"), tr("In a day"), tr("At {hour:.1f} h", hour=hour)],
        *_by_team(frame.world.teams, cells),
    )


def _control(frame: Frame) -> Report:
    control = frame.world.control

    def cells(row: Side) -> list[str]:
        owned = np.isin(control.owners, row.players).sum()
        return [f"{owned:,}", f"{owned / max((control.owners >= 0).sum(), 1):.0%}"]

    return Report(
        trn("{count:,} neutral cell", "{count:,} neutral cells", int(control.front.sum())),
        tr("A side owns the cells that it reaches first. A cell next to an enemy's stays neutral."),
        ["", tr("Cells"), tr("Share")],
        *_by_team(frame.world.teams, cells),
    )


def _sight(frame: Frame) -> Report:
    world, points = frame.world, ends(frame)
    line = world.sight_line(*points)
    length = line.distances[-1]
    if line.cut is not None:
        detail = tr(
            "The line to B is cut after {clear:,.0f} of {length:,.0f} m.",
            clear=line.distances[line.cut],
            length=length,
        )
    elif length > frame.recipe.sight.range:
        detail = tr(
            "The line to B is clear for all {length:,.0f} m, but out of range.", length=length
        )
    else:
        detail = tr("The line to B is clear for all {length:,.0f} m.", length=length)
    rows = [[str(number), f"{share:.1%}"] for number, share in enumerate(world.flag_views, 1)]
    headline = tr("A sees {share:.1%} of the map", share=world.seen_from(points[0]).mean())
    return Report(headline, detail, [tr("Flag"), tr("Share of the map seen")], rows)


def _playtest(frame: Frame) -> Report:
    if reason := frame.world.pipeline.battle.why_unplayable:
        return Report(tr("No match can be played"), with_labels(reason), [], [])
    playtest = frame.playtest
    caution = tr(
        "Balance is the fewest wins ÷ the most. These are our bots’ results, not your game’s."
    )
    if not (playtest and (tally := playtest.tally)):
        is_starting = playtest and playtest.is_running
        headline = tr("Playing…") if is_starting else tr("This map has not been played")
        return Report(headline, caution, [], [])

    def cells(row: Side) -> list[str]:
        rate, (low, high) = tally.win_rates[row.players[0]], tally.intervals[row.players[0]]
        wins = [f"{rate:.1%}", f"{low:.0%} – {high:.0%}"] if row.colour else ["", ""]
        return [*wins, f"{tally.results.scores[:, row.players].sum() / len(tally):,.0f}"]

    headline = (
        tr("Balance {balance:.2f}", balance=tally.balance) if tally.draws < 1 else tr("All drawn")
    )
    detail = trn(
        "{count:,} match of {days:.1f} days, with {draws:.0%} drawn.",
        "{count:,} matches of {days:.1f} days on average, with {draws:.0%} drawn.",
        len(tally),
        days=tally.mean_days,
        draws=tally.draws,
    )
    if not frame.world.pipeline.battle.estimate.connected:
        caution += " " + tr(
            "A player alone on its land has an edge. To let armies embark, give them a speed on "
            "Sea and lakes, under Travel."
        )
    head = ["", tr("Wins"), tr("95% interval"), tr("Mean score")]
    return Report(headline, f"{detail} {caution}", head, *_by_team(tally.teams, cells))


def _watch(frame: Frame) -> Report:
    reason = why_unwatchable(frame.world)
    return Report(tr("No match can be shown") if reason else "", with_labels(reason), [], [])


def _counted(names: Iterable[str]) -> str:
    return tr("; ").join(
        name + f" ×{count}" * (count > 1) for name, count in Counter(names).items()
    )


def _added(world: World) -> str:
    """A sentence for each start that was given bonus resources."""
    facts, kinds = world.pipeline.table.facts, resource_kinds(world.recipe)
    return "".join(
        " "
        + tr(
            "{player} was given {resources}.",
            player=player_label(player - 1),
            resources=_counted(kinds[each].label for each in facts.resource[facts.bonus == player]),
        )
        for player in np.unique(facts.bonus[facts.bonus > 0]).tolist()
    )


def _evenness(figures: Floats, frame: Frame) -> str:
    """A rival out of reach counts as it does in the score."""
    if np.isinf(figures).all():
        return "–"
    parts = shares(figures[:, None], frame.recipe.players.spread)
    return f"{parts.min() / parts.max():.2f}"


def _time(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return (
        tr("{minutes:,} min {seconds} s", minutes=minutes, seconds=rest)
        if minutes
        else tr("{seconds} s", seconds=rest)
    )


REPORTS: dict[str, Callable[[Frame], Report]] = {
    "travel": _travel,
    "starts": _starts,
    "supply": _supply,
    "control": _control,
    "sight": _sight,
    "playtest": _playtest,
    "watch": _watch,
}
