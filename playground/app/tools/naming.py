"""Giving a place a name of one's own."""

from playground.app.state.store import Store
from playground.names.giving import with_name


def rename(store: Store, place: str, number: int, name: str) -> None:
    """A blank name brings the invented one back."""
    for landmark in store.world.names:
        if (landmark.kind, landmark.number) == (place, number):
            store.edit({"names.given": with_name(store.recipe, landmark, name, landmark.anchor)})
