"""Names and pins, as `map/labels.js` takes them."""

from typing import Any

import numpy as np

from playground.core.images import INK
from playground.pipeline.pipeline import Pipeline
from playground.render.overlays import NEUTRAL
from playground.render.players import TEAM_COLOURS
from playground.scene.kinds import ENTRANCES
from playground.scene.water import surface_level

Label = dict[str, Any]

_DARK = {TEAM_COLOURS[team] for team in (0, 1, 6, 7)} | {ENTRANCES.colour}


def ink_on(colour: str) -> str:
    return NEUTRAL if colour in _DARK else INK


def pin(at: Any, text: str, colour: str) -> Label:
    return {"kind": "pin", "at": at, "text": text, "colour": colour, "ink": ink_on(colour)}


def entrance_pins(pipeline: Pipeline) -> list[Label]:
    return [
        pin(at, str(n), ENTRANCES.colour) for n, at in enumerate(pipeline.relations.entrances, 1)
    ]


def name_labels(pipeline: Pipeline) -> list[Label]:
    return [
        {"kind": each.kind, "number": each.number, "text": each.name}
        | {"at": each.position, "heading": each.heading}
        for each in pipeline.places.names
    ]


def with_levels(pipeline: Pipeline, labels: list[Label], in_3d: bool = True) -> list[Label]:
    """Adds to each position the height of the land or water there, or 0 for the flat map."""
    points = np.reshape([each["at"] for each in labels], (-1, 2))
    levels = surface_level(pipeline, points) * in_3d
    places = np.column_stack([points, levels]).tolist()
    return [label | {"at": at} for label, at in zip(labels, places, strict=True)]
