"""Names over the map, and in 3D the pins of starts, flags and entrances. The page lays them out."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from playground.app.state.scene import Layer, Scene
from playground.app.views import analysis
from playground.app.views.markers import markers
from playground.objects.kinds import ENTRANCES
from playground.world import World


def layers(scene: Scene) -> Iterator[Layer]:
    recipe, view_state = scene.recipe, scene.view_state
    if scene.draft and not view_state.in_3d:
        return
    names = _is_named(scene) and World.names.key(recipe)
    pins = analysis.appearance(scene) or World.entrances.key(recipe)
    # A chokepoint's marker keeps so many pixels from it.
    zoom = scene.analysis == "travel" and scene.framing("heightmap")
    heights = view_state.in_3d and World.heights.key(recipe)
    yield Layer("labels", (names, pins, zoom, heights), lambda: _labels(scene))


def _is_named(scene: Scene) -> bool:
    view_state = scene.view_state
    is_renaming = (view_state.tool, view_state.edit) == ("edit", "rename")
    # Names would hide an analysis, and make two maps that are the same look different.
    return is_renaming or (view_state.names and not (scene.analysis or view_state.pinned))


def _labels(scene: Scene) -> list[dict[str, Any]]:
    """The earlier keep their place. On the flat map, pins only keep names off the markers."""
    world, labels = scene.world, list[dict[str, Any]]()
    if scene.analysis:
        labels += [_pin(each.at, each.label, each.colour) for each in reversed(markers(scene))]
    else:
        labels += [_pin(at, str(n), ENTRANCES.colour) for n, at in enumerate(world.entrances, 1)]
    for each in world.names if _is_named(scene) else ():
        place = {"at": each.position, "heading": each.heading}
        labels.append({"kind": each.kind, "number": each.number, "text": each.name, **place})
    points = np.reshape([each["at"] for each in labels], (-1, 2))
    levels = np.maximum(world.elevation(points), world.water_level(points)) * scene.view_state.in_3d
    places = np.column_stack([points, levels]).tolist()
    return [label | {"at": at} for label, at in zip(labels, places, strict=True)]


def _pin(at: Any, text: str, colour: str) -> dict[str, Any]:
    return {"kind": "pin", "at": at, "text": text, "colour": colour, "ink": analysis.ink_on(colour)}
