"""The thumbnails of the Explore tab."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from playground.app.state.address import Address, fingerprint, fingerprint_of_link
from playground.app.state.connection import Connection
from playground.app.state.following import FIRST_FLOOR
from playground.app.state.labels import in_words
from playground.app.state.store import Store
from playground.core.images import encode_png
from playground.core.text import tr
from playground.explore.galleries import Subject, caption, thumbnail
from playground.recipe.errors import RecipeError
from playground.recipe.model import Recipe

_SIZE = 240


class Thumbnail(NamedTuple):
    recipe: Recipe
    changes: Mapping[str, Any]
    """The changes that made it from the recipe with which its run began."""


class Thumbnails:
    """Each thumbnail has a number of its own, so a late click cannot open another's map."""

    def __init__(self, store: Store, connection: Connection, address: Address) -> None:
        self._store, self._connection, self._address = store, connection, address
        self.map_number = 0
        """The store's map number when the run began."""
        self._thumbnails: dict[int, Thumbnail] = {}
        self._added = 0

    def clear(self, columns: int | None = None, heading: str = "") -> None:
        self._thumbnails = {}
        self._connection.send("clear-tiles", columns=columns)
        if heading:
            self.add_heading(heading)

    def add_heading(self, text: str) -> None:
        self._connection.send("tiles-heading", text=text)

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
            varied = recipe.with_changes(changes)
            self._thumbnails[self._added] = Thumbnail(varied, changes)
            picture = thumbnail(varied, subject, _SIZE)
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
        """Apply a thumbnail's changes to the live map, keeping edits made since the run began."""
        store = self._store
        if (entry := self._thumbnails.get(number)) is None:
            return
        if store.map_number != self.map_number:
            store.load(entry.recipe, self.map_number)
            return
        try:
            store.edit(entry.changes)
        except RecipeError as error:
            raise RecipeError(tr("Nothing was changed. {error}", error=error)) from None
        store.look(**FIRST_FLOOR)
        if store.recipe != entry.recipe:
            kept = tr(
                "Your edits since the run began were kept, so the map may differ from its picture."
            )
            self._connection.say(kept, problem=False)

    def favour(self, number: int) -> None:
        """The browser keeps favourites, as links."""
        if entry := self._thumbnails.get(number):
            self._connection.send("favourite", number=number, link=self._address.link(entry.recipe))

    def identify(self, number: int, link: str) -> None:
        """Tell the browser which map a favourite is, so that it can star its thumbnail."""
        with suppress(RecipeError):
            self._connection.send(
                "identified", number=number, fingerprint=fingerprint_of_link(link)
            )
