"""Names over the map, and in 3D pins: of starts, flags, entrances and an unfinished drawing."""

from collections.abc import Iterator

from playground.app.state.frame import Frame, Layer
from playground.app.state.plan import Scope
from playground.app.views import analysis
from playground.app.views.markers import markers
from playground.app.views.plots import HIGHLIGHT
from playground.pipeline.detail import DetailStages
from playground.pipeline.places import PlaceStages
from playground.pipeline.relations import RelationStages
from playground.render.labels import Label, entrance_pins, name_labels, pin, with_levels


def layers(frame: Frame) -> Iterator[Layer]:
    recipe, view_state = frame.recipe, frame.view_state
    names = _is_named(frame) and PlaceStages.names.key(recipe)
    pins = analysis.appearance(frame) or RelationStages.entrances.key(recipe)
    # A chokepoint's marker keeps so many pixels from it.
    zoom = frame.analysis == "travel" and frame.framing("heightmap")
    heights = view_state.in_3d and (DetailStages.heights.key(recipe), view_state.sketch)
    yield Layer("labels", (names, pins, zoom, heights), lambda: _labels(frame), needs=Scope.DRAFT)


def _is_named(frame: Frame) -> bool:
    view_state = frame.view_state
    is_renaming = (view_state.tool, view_state.edit) == ("edit", "rename")
    # Names would hide an analysis, and make two maps that are the same look different.
    return is_renaming or (view_state.names and not (frame.analysis or view_state.pinned))


def _labels(frame: Frame) -> list[Label]:
    """The earlier keep their place. On the flat map, pins only keep names off the markers."""
    pipeline = frame.world.pipeline
    if frame.analysis:
        pins = [pin(each.at, each.label, each.colour) for each in reversed(markers(frame))]
    else:
        pins = entrance_pins(pipeline)
    if frame.view_state.in_3d:
        pins += [pin(at, "•", HIGHLIGHT) for at in frame.view_state.sketch]
    names = name_labels(pipeline) if _is_named(frame) else []
    return with_levels(pipeline, pins + names, frame.view_state.in_3d)
