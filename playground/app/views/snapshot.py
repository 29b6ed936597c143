"""The map as a picture to save, in the style and with the analysis that are on screen."""

from typing import Any

from playground.app.state.scene import Scene
from playground.app.views import analysis, heightmap
from playground.core.arrays import Picture
from playground.core.cancelling import checkpoint
from playground.core.checks import whole_number
from playground.core.text import ENGLISH, tr, use_language
from playground.render.annotations import Name, annotated, legend_of, names_in
from playground.render.canvas import Canvas
from playground.render.legends import Legend
from playground.render.viewport import Viewport
from playground.world import MAX_PIXELS

Form = dict[str, Any]


def flat_picture(scene: Scene, form: Form) -> Picture:
    shown = scene.viewport("heightmap")
    if form["area"] == "view" and shown is None:
        raise ValueError(tr("None of the map is in view. Press Fit, or save the whole map."))
    box = shown.box if shown and form["area"] == "view" else (0, 0, *scene.recipe.extent)
    viewport = Viewport.of(box, whole_number("size", form["size"], 1, MAX_PIXELS))
    canvas = Canvas(scene.world.pipeline, viewport, scene.view_state.hour, is_fine=True)
    picture = heightmap.draw(scene, canvas)
    checkpoint()
    analysis.drape(picture, canvas, scene)
    checkpoint()
    names = names_in(scene.world.names, viewport) if form["names"] else []
    return annotated(
        picture, names, _legend(scene, form), box[2] - box[0] if form["scale"] else None
    )


def solid_picture(scene: Scene, form: Form, picture: Picture, names: list[Form]) -> Picture:
    """The browser has drawn the 3D view, and placed its names."""
    placed = [Name(**each) for each in names if form["names"]]
    return annotated(picture, placed, _legend(scene, form), None)


def _legend(scene: Scene, form: Form) -> Legend | None:
    with use_language(ENGLISH):
        return (
            legend_of(scene.world.pipeline, scene.view_state.view, scene.analysis)
            if form["legend"]
            else None
        )
