"""The wall of thumbnails in the Explore tab."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from playground.app.address import Address, fingerprint, fingerprint_of_link
from playground.app.board import Board
from playground.app.store import Store
from playground.explore.galleries import Subject, caption, thumbnail
from playground.images import encode_png
from playground.recipe.errors import RecipeError
from playground.recipe.model import Recipe

_SIZE = 240


class Wall:
    """Each thumbnail has a number of its own, so a late click cannot open another's map."""

    def __init__(self, store: Store, board: Board, address: Address) -> None:
        self._store, self._board, self._address = store, board, address
        self._recipes: dict[int, Recipe] = {}
        self._added = 0

    def clear(self, columns: int | None = None, heading: str = "") -> None:
        self._recipes = {}
        self._board.send("wall", columns=columns)
        if heading:
            self.add_heading(heading)

    def add_heading(self, text: str) -> None:
        self._board.send("wall-heading", text=text)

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
            picture = thumbnail(varied, subject, _SIZE)
        except RecipeError as error:
            self._board.send("tile", lines=[*lines, str(error)], number=None, content=None)
        else:
            self._board.send(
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
            self._board.send("favourite", number=number, link=self._address.link(recipe))

    def identify(self, number: int, link: str) -> None:
        """Tell the browser which map a favourite is, so that it can star its thumbnail."""
        with suppress(RecipeError):
            self._board.send("identified", number=number, fingerprint=fingerprint_of_link(link))
