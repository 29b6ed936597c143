"""The analyses, drawn over a picture of the land or on a clear one."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from playground.core.arrays import Picture, Points
from playground.core.images import INK, rgba
from playground.core.shapes import strokes_along
from playground.core.text import marked, tr
from playground.generators.terrain.smoothing import smooth
from playground.play.battle.playing import Heat
from playground.render.canvas import Canvas
from playground.render.painting import draw_dots, paint_cover, paint_strokes
from playground.render.players import TEAM_COLOURS, player_colours, sides_of
from playground.render.tints import Tint
from playground.render.viewport import resample

NEUTRAL = "#ffffff"
CHOKEPOINT, _RESOURCE, _BONUS = "#ffd21f", NEUTRAL, "#ffd21f"

_WASH = "#f2f3f5"
_SLOW = Tint("#5b1a8c", fill=0.6)
_CLOSED = Tint(INK, fill=0.75, hatch=1)
_CUT_OFF = Tint("#d55e00", fill=0.9, outline=1, hatch=-1)
_CONTESTED = Tint("#b3123f", fill=0.9, outline=0.9, hatch=-1)
_FRONT = Tint(INK, fill=0.55, hatch=-1)
_BETWEEN_ALLIES = Tint(NEUTRAL, fill=0, outline=0.55)
_HIDDEN = Tint("#101828", fill=0.58)
_TRAFFIC, _LOSSES = Tint("#1f4fa8", fill=0.85), Tint("#e0301e", fill=0.95)
_SEEN = Tint("#ffe680", fill=0.14, outline=0.9)


@dataclass(frozen=True)
class Overlay:
    label: str
    draw: Callable[[Picture, Canvas, Points], None]
    """The points are the ends of a route, or an observer and a target."""
    key: dict[str, Tint]
    """Its legend, by label."""

    def entries(self) -> list[tuple[str, dict[str, Any]]]:
        """Its legend, as a page takes it."""
        return [(tr(name), asdict(tint)) for name, tint in self.key.items()]


def _travel(picture: Picture, canvas: Canvas, ends: Points) -> None:
    pipeline, ground = canvas.pipeline, canvas.pipeline.surface.ground
    movement, open_speed = pipeline.access.movement, np.float32(pipeline.recipe.travel.open_speed)
    slowness = (1 - movement.speeds / open_speed) * movement.passable
    at_pixels = resample(slowness, ground.spacing, canvas.viewport.moved(-ground.spacing / 2))
    _wash(picture, 0.3)
    paint_cover(picture, _SLOW.fill * (1.5 * at_pixels - 0.5).clip(0, 1), rgba(_SLOW.colour))
    # Water needs no hatching to look closed, unless other water can be crossed.
    is_plain = movement.at_sea & (not pipeline.recipe.travel.water_speed)
    _CLOSED.paint(picture, canvas, ~movement.passable & ~is_plain)
    _CUT_OFF.paint(picture, canvas, movement.passable & ground.dry & ~pipeline.access.reachable)
    if len(ends) == 2 and (route := pipeline.access.route(*ends)):
        _lines(picture, canvas, [route.points], NEUTRAL, 1)
    _lines(picture, canvas, [each.ends for each in pipeline.play.chokepoints], CHOKEPOINT, 1.6)
    _start_dots(picture, canvas)


def _starts(picture: Picture, canvas: Canvas, _ends: Points) -> None:
    pipeline, play = canvas.pipeline, canvas.pipeline.play
    _wash(picture, 0.5)
    is_near = play.travel_times.min(axis=0, initial=np.inf) <= pipeline.recipe.players.nearby
    for _, players, colour in sides_of(play.teams):
        own = np.isin(play.territories, players) & ~pipeline.access.movement.at_sea
        Tint(colour, fill=0.3, outline=1).paint(picture, canvas, own)
        Tint(colour, fill=0.45, outline=0.7).paint(picture, canvas, own & is_near)
        for player in players[1:]:
            _BETWEEN_ALLIES.paint(picture, canvas, play.territories == player)
    _dots(picture, canvas, pipeline.relations.resource_points, _RESOURCE, 2)
    if bonuses := [each.tile for each in pipeline.relations.bonuses]:
        board = pipeline.board.board
        _dots(picture, canvas, board.anchors[board.twins[:, bonuses].ravel()], _BONUS, 2.8)
    _start_dots(picture, canvas)


def _supply(picture: Picture, canvas: Canvas, _ends: Points) -> None:
    pipeline, supply = canvas.pipeline, canvas.pipeline.play.supply
    _wash(picture, 0.5)
    in_a_day, now = supply.reach(), supply.reach(canvas.hour)
    for _, (player, *_), colour in sides_of(pipeline.play.teams):
        Tint(colour, fill=0.2, outline=0.8).paint(picture, canvas, in_a_day[player])
        Tint(colour, fill=0.5, outline=1).paint(picture, canvas, now[player])
    _CLOSED.paint(picture, canvas, supply.gaps)
    _CONTESTED.paint(picture, canvas, supply.contested)
    _dots(picture, canvas, pipeline.play.flags, NEUTRAL, 4)
    _start_dots(picture, canvas)


def _control(picture: Picture, canvas: Canvas, _ends: Points) -> None:
    pipeline, control = canvas.pipeline, canvas.pipeline.play.control
    _wash(picture, 0.45)
    owners = control.blocks.spread(control.owners)
    for _, players, colour in sides_of(pipeline.play.teams):
        own = np.isin(owners, players)
        Tint(colour, fill=0.45, outline=1).paint(picture, canvas, own, rounded=False)
    _FRONT.paint(picture, canvas, control.blocks.spread(control.front), rounded=False)
    (width, height), spacing = pipeline.recipe.extent, pipeline.surface.ground.spacing
    edges = [np.array([(x, 0), (x, height)]) for x in control.blocks.columns * spacing]
    edges += [np.array([(0, y), (width, y)]) for y in control.blocks.rows * spacing]
    strokes = strokes_along(edges, 0.4 * canvas.viewport.pixel)
    paint_strokes(picture, canvas.viewport, strokes, rgba(INK + "30"))
    _start_dots(picture, canvas)


def _sight(picture: Picture, canvas: Canvas, ends: Points) -> None:
    sight = canvas.pipeline.sight
    if len(ends):
        seen = sight.seen_from(ends[0])
        _HIDDEN.paint(picture, canvas, ~seen)
        _SEEN.paint(picture, canvas, seen)
    if len(ends) == 2:
        line = sight.sight_line(*ends)
        cut = -1 if line.cut is None else line.cut
        _lines(picture, canvas, [line.points[[cut, -1]]], _CUT_OFF.colour, 0.7)
        _lines(picture, canvas, [line.points[[0, cut]]], NEUTRAL, 0.7)
    _dots(picture, canvas, ends, NEUTRAL, 5)


def draw_heat(picture: Picture, canvas: Canvas, heat: Heat | None) -> None:
    """Where armies went, and over that where they died. With no heat, it only pales the land."""
    _wash(picture, 0.55)
    if heat is None:
        return
    spacing = canvas.pipeline.surface.ground.spacing * heat.scale
    for counts, tint, reach, power in (
        (heat.traffic, _TRAFFIC, 1, 0.5),
        (heat.losses, _LOSSES, 2, 1.2),
    ):
        if counts.any():
            # A power below 1 brings out quiet routes. One above 1 keeps only the worst losses.
            levels = smooth(smooth(counts, reach), 1).clip(0) ** power
            levels /= np.quantile(levels[counts > 0], 0.98)
            cover = resample(levels, spacing, canvas.viewport.moved(-spacing / 2)).clip(0, 1)
            paint_cover(picture, tint.fill * cover, rgba(tint.colour))


def _playtest(picture: Picture, canvas: Canvas, _ends: Points) -> None:
    draw_heat(picture, canvas, canvas.pipeline.battle.playtested.heat)
    _dots(picture, canvas, canvas.pipeline.play.flags, NEUTRAL, 4)
    _start_dots(picture, canvas)


def _wash(picture: Picture, strength: float) -> None:
    """Pale the land, so that the overlay's colours stand out."""
    paint_cover(picture, np.full(picture.shape[:2], strength, np.float32), rgba(_WASH))


def _lines(
    picture: Picture, canvas: Canvas, lines: Iterable[Points], colour: str, weight: float
) -> None:
    unit = canvas.line_width * canvas.viewport.pixel
    strokes = strokes_along(lines, weight * unit, canvas.pipeline.surface.ground.period)
    paint_strokes(picture, canvas.viewport, strokes + np.array([0, 0, 0.8 * unit]), rgba(INK))
    paint_strokes(picture, canvas.viewport, strokes, rgba(colour))


def _dots(picture: Picture, canvas: Canvas, points: Points, colour: str, radius: float) -> None:
    unit = canvas.line_width * canvas.viewport.pixel
    draw_dots(picture, canvas.viewport, points, (radius + 0.8) * unit, INK)
    draw_dots(picture, canvas.viewport, points, radius * unit, colour)


def _start_dots(picture: Picture, canvas: Canvas) -> None:
    play = canvas.pipeline.play
    for start, colour in zip(play.starts, player_colours(play.teams), strict=True):
        _dots(picture, canvas, start[None], colour, 7)


_FIRST = TEAM_COLOURS[0]
OVERLAYS = {
    "starts": Overlay(
        marked("Starts"),
        _starts,
        {
            marked("territory"): Tint(_FIRST, 0.3),
            marked("nearby"): Tint(_FIRST, 0.7),
            marked("resource"): Tint(_RESOURCE, 1),
        },
    ),
    "travel": Overlay(
        marked("Travel"),
        _travel,
        {
            marked("slow"): _SLOW,
            marked("impassable"): _CLOSED,
            marked("cut off"): _CUT_OFF,
            marked("chokepoint"): Tint(CHOKEPOINT, 1),
        },
    ),
    "supply": Overlay(
        marked("Supply"),
        _supply,
        {
            marked("in a day"): Tint(_FIRST, 0.25),
            marked("at this hour"): Tint(_FIRST, 0.7),
            marked("contested"): _CONTESTED,
            marked("gap"): _CLOSED,
        },
    ),
    "control": Overlay(
        marked("Control"),
        _control,
        {marked("owned"): Tint(_FIRST, 0.5), marked("neutral front"): _FRONT},
    ),
    "sight": Overlay(
        marked("Sight"),
        _sight,
        {marked("seen"): Tint(_SEEN.colour, 0.7), marked("hidden"): _HIDDEN},
    ),
    "playtest": Overlay(
        marked("Playtest"), _playtest, {marked("traffic"): _TRAFFIC, marked("losses"): _LOSSES}
    ),
}
