"""Giving a place a name of one's own."""

from playground.app.state.store import Store


def rename(store: Store, place: str, number: int, name: str) -> None:
    """A blank name brings the invented one back."""
    others = [
        each for each in store.recipe.names.given if (each.kind, each.number) != (place, number)
    ]
    own = [{"kind": place, "number": number, "name": name}] if name.strip() else []
    store.edit({"names.given": [*others, *own]})
