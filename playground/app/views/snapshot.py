"""The map as a picture to save, in the style and with the analysis that are on screen."""

from typing import Any

from playground.app.state.endless import EndlessFrame
from playground.app.state.frame import Frame
from playground.app.views import analysis, heightmap
from playground.core.arrays import Picture
from playground.core.cancelling import checkpoint
from playground.core.checks import whole_number
from playground.core.text import ENGLISH, tr, use_language
from playground.render.annotations import Name, annotated, legend_of, names_in
from playground.render.canvas import Canvas
from playground.render.endless.flat import draw_endless
from playground.render.legends import Legend
from playground.render.sun import Sun
from playground.render.viewport import Viewport
from playground.world import MAX_PIXELS

Form = dict[str, Any]


def flat_picture(frame: Frame, form: Form) -> Picture:
    size = whole_number("size", form["size"], 1, MAX_PIXELS)
    if isinstance(frame, EndlessFrame):
        picture = draw_endless(
            frame.maker, Viewport.of(frame.box, size), Sun.at(frame.view_state.hour)
        )
        return annotated(picture, [], None, frame.box[2] - frame.box[0] if form["scale"] else None)
    shown = frame.viewport("heightmap")
    if form["area"] == "view" and shown is None:
        raise ValueError(tr("None of the map is in view. Press Fit, or save the whole map."))
    box = shown.box if shown and form["area"] == "view" else (0, 0, *frame.recipe.extent)
    viewport = Viewport.of(box, size)
    canvas = Canvas(frame.world.pipeline, viewport, frame.view_state.hour, is_fine=True)
    picture = heightmap.draw(frame, canvas)
    checkpoint()
    analysis.drape(picture, canvas, frame)
    checkpoint()
    names = names_in(frame.world.names, viewport) if form["names"] else []
    return annotated(
        picture, names, _legend(frame, form), box[2] - box[0] if form["scale"] else None
    )


def solid_picture(frame: Frame, form: Form, picture: Picture, names: list[Form]) -> Picture:
    """The browser has drawn the 3D view, and placed its names."""
    placed = [Name(**each) for each in names if form["names"]]
    return annotated(picture, placed, _legend(frame, form), None)


def _legend(frame: Frame, form: Form) -> Legend | None:
    with use_language(ENGLISH):
        return (
            legend_of(frame.world.pipeline, frame.view_state.view, frame.analysis)
            if form["legend"] and not frame.recipe.is_endless
            else None
        )
