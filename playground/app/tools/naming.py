"""Renaming a place, and keeping a town's name when it is moved."""

from typing import Any

from playground.app.editing.shapes import shapes_of, with_towns_drawn
from playground.app.state.store import Store
from playground.core.arrays import Points
from playground.generators.names.places import town_place
from playground.generators.names.renaming import anchored, goes_by_number, with_names
from playground.world import World


def rename(store: Store, place: str, number: int, name: str) -> None:
    """A blank name brings the invented one back. Naming a town keeps the towns where they are."""
    world = _with_anchored_names(store.world)
    changes: dict[str, Any] = {"names.by_place": True}
    if place == "town" and name.strip():
        changes |= with_towns_drawn(shapes_of(world.recipe, world), world.recipe)
    for landmark in world.names:
        if (landmark.kind, landmark.number) == (place, number):
            given = with_names(world.recipe, [(landmark, name, landmark.anchor)])
            store.edit(changes | {"names.given": given})


def moved_with_town(world: World, number: int, outline: Points) -> dict[str, Any]:
    """The changes that keep a town's name, and its twins', at a new outline. Towns count from 0."""
    world = _with_anchored_names(world)
    anchors = world.recipe.symmetry.repeated(town_place(outline, world.ground).anchor[None])
    numbers = range(
        number + 1,
        len(world.pipeline.surface.outlines) + 1,
        len(world.pipeline.surface.outlines) // len(anchors),
    )
    places = dict(zip(numbers, anchors, strict=True))
    moved = [
        (each, each.name, places[each.number])
        for each in world.names
        if each.kind == "town" and each.number in places
    ]
    return {"names.given": with_names(world.recipe, moved), "names.by_place": True}


def _with_anchored_names(world: World) -> World:
    if not goes_by_number(recipe := world.recipe):
        return world
    return World(recipe.with_changes(anchored(recipe, world.names)))
