"""A draft's pictures, put together from parts that outlast a frame."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np

from playground.app.state.frame import Frame
from playground.app.state.plan import OTHER_GROUND, Plan
from playground.core.arrays import Field, Packed, Picture
from playground.core.shapes import Box
from playground.pipeline.detail import DetailStages
from playground.render.canvas import Canvas
from playground.render.cutouts import Cutout, composite
from playground.render.ground import cover_colours
from playground.render.styles import land_key
from playground.render.things3d import things_of
from playground.render.top_down import TopDown
from playground.scene.kinds import placed_key
from playground.scene.objects import Shape
from playground.world import World

Part = TypeVar("Part")

_CUTOUTS = (Shape.PROP,), (Shape.HOUSE, Shape.RING), (Shape.TREE,)


def of_land(frame: Frame, canvas: Canvas, draw: Callable[[Canvas], Part], name: str = "") -> Part:
    """A drawing of the land alone, which holds while only things on the land change."""
    context = canvas.pipeline.context
    land = land_key(context.recipe), context.key, context.is_bare
    return frame.memo.get((draw, name), (land, canvas.viewport, canvas.hour), lambda: draw(canvas))


def ground(frame: Frame, canvas: Canvas, name: str = "") -> Picture:
    """Things that are borrowed from another map stay out of the water, and off new hills.

    A frame's second picture needs a `name`, or the two would push out each other's parts.
    """
    # An earlier canvas of the same land has its fields ready.
    canvas, cover = of_land(frame, canvas, _with_cover, name)
    cutouts, where = _cutouts(frame, canvas, name), np.ones(canvas.viewport.shape, np.bool_)
    if canvas.pipeline.context.is_bare and cutouts:
        where = canvas.dry & (abs(canvas.heights - cutouts[-1].heights) < OTHER_GROUND)
    return composite(cover, canvas, cutouts, where)


def things(frame: Frame, box: Box | None = None) -> list[Field]:
    """What stands on the land in 3D. Things that are borrowed rise and sink with it."""
    plan, found = frame.plan, []
    for shapes in _CUTOUTS:
        if (world := plan.world_with(shapes[0])) is not None:
            make, inputs = (
                partial(things_of, world.pipeline, shapes[0], box),
                _made_from(world, shapes),
            )
            rows = frame.memo.get((things_of, shapes, box is None), (inputs, box), make)
            found.append(_set_down(plan, world, rows))
    return found


def _set_down(plan: Plan, lender: World, rows: Field) -> Field:
    is_shown, rise = plan.footing(lender, rows[:, 0:3:2].astype(np.float64))
    rows = rows[is_shown]
    rows[:, 1] += rise[is_shown]
    return rows


def prepare(frame: Frame) -> None:
    """At rest, make the cutouts that the first frame of a drag would wait for."""
    is_flat_ground = frame.view_state.view == "ground" and not frame.view_state.in_3d
    if is_flat_ground and (viewport := replace(frame, draft=True).viewport("heightmap")):
        _cutouts(frame, Canvas(frame.world.pipeline, viewport, frame.view_state.hour))


def _with_cover(canvas: Canvas) -> tuple[Canvas, Packed]:
    return canvas, cover_colours(canvas)


def _cutouts(frame: Frame, canvas: Canvas, name: str = "") -> list[Cutout]:
    cutouts = []
    for shapes in _CUTOUTS:
        if (world := frame.plan.world_with(shapes[0])) is not None:
            is_bare = canvas.pipeline.context.is_bare
            own = replace(canvas, pipeline=world.pipeline) if is_bare else canvas
            top_down = TopDown(world.pipeline, own)
            inputs = _made_from(world, shapes), canvas.viewport, canvas.hour
            cutouts.append(
                frame.memo.get((shapes, name), inputs, partial(Cutout.of, top_down, shapes[0]))
            )
    return cutouts


def _made_from(world: World, shapes: tuple[Shape, ...]) -> Hashable:
    return placed_key(world.recipe, shapes), DetailStages.heights.key(world.recipe)
