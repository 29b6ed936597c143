"""Each analysis in numbers: a headline, and a table whose first row names its columns."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from playground.app.markers import ends
from playground.app.scene import Scene
from playground.core.arrays import Floats
from playground.render.overlays import PLAYER_COLOURS
from playground.tactics.standings import FAIRNESS, shares


class Report(NamedTuple):
    headline: str
    detail: str
    head: list[str]
    rows: list[list[str]]
    colours: Iterable[str] = ()
    """A swatch for each row."""


def _travel(scene: Scene) -> Report:
    world, points = scene.world, ends(scene)
    name = "A to B" if scene.focus.route else "P1 to P2"
    if len(points) < 2:
        headline = "Click where the route ends"
    elif route := world.route(*points):
        headline = f"{name}: {_time(route.seconds)}, {route.length:,.0f} m"
    else:
        headline = f"{name}: no route"
    dry = world.ground.dry
    unreachable = (dry & ~world.reachable).sum() / max(dry.sum(), 1)
    rows = [
        [
            "{}: P{} – P{}".format(number, *(player + 1 for player in each.players)),
            f"{each.width:,.0f} m",
            _time(each.delay) if math.isfinite(each.delay) else "no way round",
        ]
        for number, each in enumerate(world.chokepoints, 1)
    ]
    detail = (
        f"{unreachable:.0%} of the land is out of every player's reach."
        + " There is no chokepoint." * (not rows)
    )
    return Report(headline, detail, ["Chokepoint", "Width", "Way round adds"], rows)


def _starts(scene: Scene) -> Report:
    table = scene.world.standings
    rows = [
        [
            f"P{player + 1}",
            f"{table.land[player]:,.1f}",
            f"{table.resources[player]:,.0f}",
            f"{table.fresh_water[player]:,.0f}",
            f"{table.territory[player]:,.1f}",
            f"{table.to_rival[player]:,.0f}".replace("inf", "–"),
            f"{table.scores[player]:.2f}",
        ]
        for player in range(len(table.scores))
    ]
    if len(rows) > 1:
        figures = (
            table.land,
            table.resources,
            table.fresh_water,
            table.territory,
            table.to_rival,
            table.scores,
        )
        rows.append(["Worst ÷ best", *map(_evenness, figures)])
    head = [
        "",
        "Land\nha",
        "Resources\n\u00a0",
        "Water\nm",
        "Territory\nha",
        "Rival\ns",
        "Score\n\u00a0",
    ]
    return Report(
        f"Fairness {table.fairness:.2f}",
        FAIRNESS + " Usable land, resources and fresh water count if nearby.",
        head,
        rows,
        PLAYER_COLOURS[: len(table.scores)],
    )


def _supply(scene: Scene) -> Report:
    supply, hour = scene.world.supply, scene.focus.hour
    rows = [
        [
            f"P{player + 1}",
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
        f"Gaps {gaps:.0%}, contested {contested:.0%}",
        "Shares of the land that can be reached. Units leave at 6 h and are back by 18 h: "
        "move the time of day to see where they can be.",
        ["", "Flags", "In a day", f"At {hour:.1f} h"],
        rows,
        PLAYER_COLOURS,
    )


def _control(scene: Scene) -> Report:
    control = scene.world.control
    owned = [int((control.owners == player).sum()) for player in range(len(scene.world.starts))]
    rows = [
        [f"P{player + 1}", f"{cells:,}", f"{cells / max(sum(owned), 1):.0%}"]
        for player, cells in enumerate(owned)
    ]
    return Report(
        f"{control.front.sum():,} neutral cells",
        "A side owns the cells that it reaches first. A cell next to an enemy's stays neutral.",
        ["", "Cells", "Share"],
        rows,
        PLAYER_COLOURS,
    )


def _sight(scene: Scene) -> Report:
    world, points = scene.world, ends(scene)
    line = world.sight_line(*points)
    length = line.distances[-1]
    if line.cut is not None:
        detail = f"The line to B is cut after {line.distances[line.cut]:,.0f} of {length:,.0f} m."
    else:
        beyond = ", but out of range" * bool(length > scene.recipe.sight.range)
        detail = f"The line to B is clear for all {length:,.0f} m{beyond}."
    rows = [[str(number), f"{share:.1%}"] for number, share in enumerate(world.flag_views, 1)]
    headline = f"A sees {world.seen_from(points[0]).mean():.1%} of the map"
    return Report(headline, detail, ["Flag", "Share of the map seen"], rows)


def _evenness(figures: Floats) -> str:
    """As in the score, a rival out of reach counts as none."""
    if np.isinf(figures).all():
        return "–"
    parts = shares(figures[:, None])
    return f"{parts.min() / parts.max():.2f}"


def _time(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes:,} min {rest} s" if minutes else f"{rest} s"


REPORTS: dict[str, Callable[[Scene], Report]] = {
    "travel": _travel,
    "starts": _starts,
    "supply": _supply,
    "control": _control,
    "sight": _sight,
}
