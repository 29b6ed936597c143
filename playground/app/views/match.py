"""A whole match, which the browser plays by itself."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from playground.app.state.frame import Frame, Layer, Priority
from playground.core.arrays import Indices
from playground.core.text import tr, trn
from playground.pipeline.battle import BattleStages
from playground.play.battle.matches import Match, film_match
from playground.play.battle.playing import FILMED, FRAMES
from playground.render.players import Side, player_colours, player_label, sides_of, table_rows
from playground.render.sun import Sun
from playground.world import World

_MOST_FILMED = 1_500_000
"""Units times frames: about 20 MB."""
_LIGHTS_AN_HOUR = 4
# Darker than this, the land could not be made out.
_DIMMEST = 0.3


def layers(frame: Frame) -> Iterator[Layer]:
    view_state = frame.view_state
    if frame.analysis != "watch":
        yield Layer("match", None, lambda: None, has_draft=False)
        return
    inputs = BattleStages.playtested.key(frame.recipe), view_state.match
    yield Layer(
        "match", inputs, lambda: _match(frame.world, view_state.match), priority=Priority.LATE
    )
    extent = frame.recipe.extent
    yield Layer(
        "match-lights",
        extent,
        lambda: {"colours": _lights(view_state.hour), "extent": extent},
        has_draft=False,
    )


def why_unwatchable(world: World) -> str:
    rules = world.recipe.skirmish
    if (most := _MOST_FILMED // (FRAMES * rules.days)) < rules.units * len(world.starts):
        return tr(
            "At most {limit:,} units can be watched for so long. Lower skirmish.units or "
            "skirmish.days.",
            limit=most,
        )
    return world.pipeline.battle.why_unplayable


def _match(world: World, seed: int) -> dict[str, Any] | None:
    if why_unwatchable(world):
        return None
    battlefield, spacing = world.pipeline.battle.battlefield, world.ground.spacing
    match, blocks = film_match(battlefield, world.recipe, seed), battlefield.blocks
    starts = dict(zip(battlefield.grid.starts.tolist(), battlefield.players.tolist(), strict=True))
    names = {
        post: tr("flag {number}", number=n)
        for n, post in enumerate(battlefield.flag_posts.tolist(), 1)
    }
    names |= {
        post: tr("{player}’s start", player=player_label(each)) for post, each in starts.items()
    }
    edges = {
        "columns": (blocks.columns * spacing).tolist(),
        "rows": (blocks.rows * spacing).tolist(),
    }
    return {
        "film": match.film.units.ravel(),
        "fields": FILMED,
        "frames": FRAMES,
        "units": [
            {"player": player, "kind": kind, "label": f"{player_label(player)} {tr(kind)}"}
            for player, kind in zip(match.players.tolist(), match.kinds, strict=True)
        ],
        "colours": player_colours(world.teams),
        "rows": [_row(match, side)._asdict() for side in table_rows(world.teams)],
        "posts": [
            {"at": at, "label": names[post], "is_start": post in starts}
            for post, at in enumerate(((battlefield.grid.posts + 0.5) * spacing).tolist())
        ],
        "holders": match.film.holders.ravel(),
        "radius": world.recipe.supply.radius,
        "cells": {"owners": match.film.owners.ravel(), **edges} if len(match.film.owners) else None,
        "spacing": spacing,
        "period": world.ground.period,
        "history": match.history.tolist(),
        "result": _result(match, world.teams),
    }


def _row(match: Match, side: Side) -> Side:
    """A player's label says what its bot is like."""
    if len(side.players) > 1:
        return side
    label = tr(
        "{player}: {temperament}, skill {skill}%",
        player=side.label,
        temperament=tr(match.temperaments[side.players[0]]),
        skill=match.skills[side.players[0]],
    )
    return side._replace(label=label)


def _result(match: Match, teams: Indices) -> str:
    if match.winner < 0:
        return tr("A draw")
    (winner,) = (side.label for side in sides_of(teams) if match.winner in side.players)
    if match.survivors[teams != match.team].any():
        return tr("{player} wins on points", player=winner)
    return trn(
        "{player} is the last one left, after {count} day",
        "{player} is the last one left, after {count} days",
        match.days,
        player=winner,
    )


def _lights(shown: float) -> list[list[int]]:
    """Through a day, the colour that turns the land's light at the hour shown into that hour's."""

    def on_level_ground(hour: float) -> np.ndarray:
        return Sun.at(hour).lit(np.ones(3), np.array([0.0, 0, 1]), np.zeros(()))

    hours = np.arange(24 * _LIGHTS_AN_HOUR) / _LIGHTS_AN_HOUR
    shares = np.array(list(map(on_level_ground, hours))) / on_level_ground(shown)
    return list((255 * shares.clip(_DIMMEST, 1)).round().astype(int).tolist())
