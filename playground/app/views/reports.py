"""Each analysis in numbers: a headline, and a table whose first row names its columns."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from playground.app.state.frame import Frame
from playground.app.state.labels import with_labels
from playground.app.views.markers import ends
from playground.app.views.match import why_unwatchable
from playground.core.arrays import Floats
from playground.core.text import tr, trn
from playground.play.tactics.chokepoints import Chokepoint
from playground.play.tactics.standings import shares
from playground.render.labels import player_label
from playground.render.overlays import PLAYER_COLOURS

NO_BREAK = "\u00a0"


class Report(NamedTuple):
    headline: str
    detail: str
    head: list[str]
    rows: list[list[str]]
    colours: Iterable[str] = ()
    """A swatch for each row."""


def _travel(frame: Frame) -> Report:
    world, points = frame.world, ends(frame)
    name = tr("A to B") if frame.view_state.route else tr("P1 to P2")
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
    table, is_overseas = frame.world.standings, frame.recipe.players.spread
    hectares = ",.1f" if table.land.max(initial=0) >= 1 else ".2g"
    columns = [
        (tr("Flags"), "", table.flags, ",.0f"),
        (tr("Land"), "ha", table.land, hectares),
        (tr("Resources"), "", table.resources, ",.0f"),
        (tr("Water"), "m", table.fresh_water, ",.0f"),
        (tr("Territory"), "ha", table.territory, hectares),
        (tr("Rival"), "s", table.to_rival, ",.0f"),
        (
            tr("Share") if is_overseas else tr("Chance"),
            "",
            table.scores / max(len(table.scores), 1),
            ".0%",
        ),
    ]
    rows = [
        [
            player_label(player),
            *(format(each[player], form).replace("inf", "–") for *_, each, form in columns),
        ]
        for player in range(len(table.scores))
    ]
    if len(rows) > 1:
        rows.append([tr("Ratio"), *(_evenness(each, frame) for *_, each, _ in columns)])
    return Report(
        tr("Fairness {fairness:.2f}", fairness=table.fairness),
        tr(
            "Armies cannot cross the sea, so a player's share says how much it has: of land, "
            "resources, water and room. Fairness is the worst share ÷ the best, as is each ratio."
        )
        if is_overseas
        else tr(
            "A quick guess at each player's chance against our bots, from how soon it can take the "
            "flags; Playtest measures it. Fairness is the worst chance ÷ the best, as is each "
            "ratio. Land, resources and water count if nearby."
        ),
        ["", *(f"{name}\n{unit or NO_BREAK}" for name, unit, *_ in columns)],
        rows,
        PLAYER_COLOURS[: len(table.scores)],
    )


def _supply(frame: Frame) -> Report:
    supply, hour = frame.world.supply, frame.view_state.hour
    rows = [
        [
            player_label(player),
            str((supply.holders == player).sum()),
            f"{supply.share(in_a_day):.0%}",
            f"{supply.share(now):.0%}",
        ]
        for player, (in_a_day, now) in enumerate(
            zip(supply.reach(), supply.reach(hour), strict=True)
        )
    ]
    gaps, contested = supply.share(supply.gaps), supply.share(supply.contested)
    return Report(
        tr("Gaps {gaps:.0%}, contested {contested:.0%}", gaps=gaps, contested=contested),
        tr(
            "Shares of the land that can be reached. Units leave at 6 h and are back "
            "by 18 h: move the time of day to see where they can be."
        ),
        ["", tr("Flags"), tr("In a day"), tr("At {hour:.1f} h", hour=hour)],
        rows,
        PLAYER_COLOURS,
    )


def _control(frame: Frame) -> Report:
    control = frame.world.control
    owned = [int((control.owners == player).sum()) for player in range(len(frame.world.starts))]
    rows = [
        [player_label(player), f"{cells:,}", f"{cells / max(sum(owned), 1):.0%}"]
        for player, cells in enumerate(owned)
    ]
    return Report(
        trn("{count:,} neutral cell", "{count:,} neutral cells", int(control.front.sum())),
        tr("A side owns the cells that it reaches first. A cell next to an enemy's stays neutral."),
        ["", tr("Cells"), tr("Share")],
        rows,
        PLAYER_COLOURS,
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
    rows = [
        [player_label(player), f"{rate:.1%}", f"{low:.0%} – {high:.0%}", f"{score:,.0f}"]
        for player, (rate, (low, high), score) in enumerate(
            zip(tally.win_rates, tally.intervals, tally.results.scores.mean(axis=0), strict=True)
        )
    ]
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
    if not frame.world.standings.connected:
        caution += " " + tr(
            "Armies cannot cross the sea, so a player alone on its land has an edge."
        )
    head = ["", tr("Wins"), tr("95% interval"), tr("Mean score")]
    return Report(headline, f"{detail} {caution}", head, rows, PLAYER_COLOURS)


def _watch(frame: Frame) -> Report:
    reason = why_unwatchable(frame.world)
    return Report(tr("No match can be shown") if reason else "", with_labels(reason), [], [])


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
