"""A pinned map beside the live one, and the parameters in which they differ."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import ne
from typing import Any

from playground.app.state.frame import Frame, Layer
from playground.app.state.memo import Memo
from playground.app.views import heightmap, three_d
from playground.app.views.pictures import Sent, sent
from playground.core.text import tr
from playground.recipe.labels import item_label
from playground.recipe.model import Recipe, differing, parameters
from playground.recipe.parameters import FILES, Parameter, walk


def layers(frame: Frame) -> Iterator[Layer]:
    pinned = frame.view_state.pinned
    yield Layer("comparing", pinned is not None, lambda: pinned is not None, has_draft=False)
    yield Layer("map-bounds", str(frame.bounds), lambda: frame.bounds, has_draft=False)
    if pinned is not None:
        view_state = frame.view_state.with_changes({"pinned": frame.recipe})
        then = replace(frame, recipe=pinned, view_state=view_state, before=None, memo=Memo())
        if view_state.in_3d:
            yield from (
                replace(each, name=f"pinned-{each.name}") for each in three_d.land_layers(then)
            )
        else:
            inputs = heightmap.appearance(then), frame.framing("heightmap")
            yield Layer("pinned-land", inputs, lambda: _land(then))
        live = frame.recipe
        yield Layer(
            "differences", (pinned, live), lambda: differences(pinned, live), has_draft=False
        )


def differences(pinned: Recipe, live: Recipe) -> list[list[str]]:
    """A row of name, pinned value and live value for each parameter that differs."""
    members = (
        parameters()[path] for path in differing(pinned, live) if path != "heightmap.replaced"
    )
    return [
        [each.full_title, *_in_words(each, pinned.value(each.path), live.value(each.path))]
        for each in members
    ]


def _in_words(parameter: Parameter, pinned: Any, live: Any) -> list[str]:
    """Two values that differ never read the same."""
    if parameter.path == "heightmap.data" or parameter.hints.control in FILES:
        if pinned and live:
            return [tr("a file"), tr("another file")]
        return [tr("a file") if value else tr("none") for value in (pinned, live)]
    if parameter.hints.new_item:
        return [_only_in(parameter.path, *pair) for pair in ((pinned, live), (live, pinned))]
    if parameter.name == "at":
        return [", ".join(f"{each:g}" for each in value or ()) or "–" for value in (pinned, live)]
    if parameter.hints.drawn and isinstance(live, tuple):
        before, after = (tr("{count} drawn", count=len(each)) for each in (pinned, live))
        if len(pinned) == len(live):
            changed = sum(map(ne, pinned, live))
            after = tr("{count} drawn, {changed} changed", count=len(live), changed=changed)
        return [before, after]
    if parameter.choices:
        return [parameter.label_of(value) for value in (pinned, live)]
    if isinstance(live, bool):
        return [tr("on") if value else tr("off") for value in (pinned, live)]
    if isinstance(live, tuple):
        return [", ".join(map(str, value)) or tr("none") for value in (pinned, live)]
    return [
        str(value).removesuffix(".0") if isinstance(value, float) else str(value)
        for value in (pinned, live)
    ]


def _only_in(path: str, items: Sequence[Any], others: Sequence[Any]) -> str:
    """The items of a list that the other lacks, each with how it differs from its namesake."""
    namesakes, words = {(item.name, type(item)): item for item in others}, []
    for item in (item for item in items if item not in others):
        other = namesakes.get((item.name, type(item)))
        members = (
            member
            for member in walk(item)
            if other and member.default != getattr(other, member.path)
        )
        changes = (
            f"{member.title} {_in_words(member, member.default, getattr(other, member.path))[0]}"
            for member in members
        )
        label = item_label(path, item.name)
        words.append(f"{label}: {', '.join(changes)}" if other else label)
    is_reordered = set(items) == set(others)
    in_order = ", ".join(item_label(path, item.name) for item in items)
    return "; ".join(words) or (in_order if is_reordered else "–")


def _land(frame: Frame) -> Sent:
    if (canvas := frame.canvas("heightmap")) is None:
        return None
    return sent(frame, heightmap.draw(frame, canvas), canvas.viewport)
