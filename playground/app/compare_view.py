"""A pinned map beside the live one, and the parameters in which they differ."""

from collections.abc import Iterator
from dataclasses import replace
from operator import ne
from typing import Any

from bokeh.plotting import figure

from playground.app import heightmap_view
from playground.app.plots import add_image, new_plot
from playground.app.scene import Columns, Layer, Scene, image_columns
from playground.recipe.model import Recipe, differing, parameters
from playground.recipe.parameters import Parameter


def build(ranges: dict[str, Any]) -> figure:
    plot = new_plot("pinned", ranges)
    add_image(plot, "pinned-land")
    return plot


def layers(scene: Scene) -> Iterator[Layer]:
    pinned = scene.focus.pinned
    yield Layer("comparing", pinned is not None, lambda: pinned is not None, has_draft=False)
    yield Layer("map-bounds", str(scene.bounds), lambda: scene.bounds, has_draft=False)
    if pinned is not None:
        then = replace(
            scene, recipe=pinned, focus=scene.focus.with_changes({"pinned": scene.recipe})
        )
        inputs = heightmap_view.appearance(then), scene.framing("heightmap")
        yield Layer("pinned-land", inputs, lambda: _land(then))
        pair = pinned, scene.recipe
        yield Layer("differences", pair, lambda: differences(*pair), has_draft=False)


def differences(pinned: Recipe, live: Recipe) -> list[list[str]]:
    """A row of name, pinned value and live value for each parameter that differs."""
    members = (parameters()[path] for path in differing(pinned, live))
    return [
        [each.full_title, *_in_words(each, pinned.value(each.path), live.value(each.path))]
        for each in members
    ]


def _in_words(parameter: Parameter, pinned: Any, live: Any) -> list[str]:
    """Two values that differ never read the same."""
    if parameter.path in ("forest.mask", "heightmap.data"):
        return [
            "a file" if pinned else "none",
            "none" if not live else "another file" if pinned else "a file",
        ]
    if parameter.control.drawn:
        changed = sum(map(ne, pinned, live)) if len(pinned) == len(live) else 0
        return [
            f"{len(pinned)} drawn",
            f"{len(live)} drawn" + f", {changed} changed" * bool(changed),
        ]
    return [
        str(value).removesuffix(".0") if isinstance(value, float) else str(value)
        for value in (pinned, live)
    ]


def _land(scene: Scene) -> Columns:
    canvas = scene.canvas("heightmap")
    if canvas is None:
        return image_columns()
    return image_columns(heightmap_view.draw(canvas, scene.focus), canvas.viewport.box)
