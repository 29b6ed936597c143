"""Giving a place a name of one's own, and taking a town's name along as it is moved."""

from typing import Any

from playground.app.state.store import Store
from playground.core.arrays import Points
from playground.names.giving import anchored, goes_by_number, with_names
from playground.names.places import town_place
from playground.world import World


def rename(store: Store, place: str, number: int, name: str) -> None:
    """A blank name brings the invented one back."""
    for landmark in store.world.names:
        if (landmark.kind, landmark.number) == (place, number):
            given = with_names(store.recipe, [(landmark, name, landmark.anchor)])
            store.edit({"names.given": given})


def moved_with_town(world: World, number: int, outline: Points) -> dict[str, Any]:
    """The changes that keep a town's name, and its twin's, at a new outline. It counts from 0."""
    recipe = world.recipe
    if goes_by_number(recipe):
        recipe = recipe.with_changes(anchored(recipe, world.names))
    anchors = recipe.symmetry.doubled(town_place(outline, world.ground).anchor[None])
    numbers = range(number + 1, len(world.outlines) + 1, len(world.outlines) // len(anchors))
    places = dict(zip(numbers, anchors, strict=True))
    moved = [
        (each, each.name, places[each.number])
        for each in World(recipe, reshape=world.reshape).names
        if each.kind == "town" and each.number in places
    ]
    return {"names.given": with_names(recipe, moved), "names.by_place": True}
