"""The wall of thumbnails in the Explore tab."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from playground.app.state.address import Address, fingerprint, fingerprint_of_link
from playground.app.state.connection import Connection
from playground.app.state.labels import in_words
from playground.app.state.store import Store
from playground.explore.galleries import Subject, caption, thumbnail
from playground.images import encode_png
from playground.recipe.errors import RecipeError
from playground.recipe.model import Recipe

_SIZE = 240


class Wall:
    """Each thumbnail has a number of its own, so a late click cannot open another's map."""

    def __init__(self, store: Store, connection: Connection, address: Address) -> None:
        self._store, self._connection, self._address = store, connection, address
        self._recipes: dict[int, Recipe] = {}
        self._added = 0

    def clear(self, columns: int | None = None, heading: str = "") -> None:
        self._recipes = {}
        self._connection.send("wall", columns=columns)
        if heading:
            self.add_heading(heading)

    def add_heading(self, text: str) -> None:
        self._connection.send("wall-heading", text=text)

    def add(
        self,
        recipe: Recipe,
        changes: Mapping[str, Any],
        subject: Subject,
        figures: Mapping[str, float] | None = None,
    ) -> None:
        self._added += 1
        lines = caption({**changes, **(figures or {})})
        try:
            self._recipes[self._added] = varied = recipe.with_changes(changes)
            picture = thumbnail(varied, subject, _SIZE, self._store.reshape)
        except RecipeError as error:
            self._connection.send("refused-tile", lines=[*lines, in_words(error)])
        else:
            self._connection.send(
                "tile",
                lines=lines,
                number=self._added,
                subject=subject,
                fingerprint=fingerprint(varied),
                content=encode_png(picture),
            )

    def open(self, number: int) -> None:
        self._store.load(self._recipes.get(number, self._store.recipe))

    def favour(self, number: int) -> None:
        """The browser keeps favourites, as links."""
        if recipe := self._recipes.get(number):
            self._connection.send("favourite", number=number, link=self._address.link(recipe))

    def identify(self, number: int, link: str) -> None:
        """Tell the browser which map a favourite is, so that it can star its thumbnail."""
        with suppress(RecipeError):
            self._connection.send(
                "identified", number=number, fingerprint=fingerprint_of_link(link)
            )
