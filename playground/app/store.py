"""What one app holds: its recipe, that recipe's history, and what the user is looking at."""

import secrets
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from playground.app.focus import Focus, Position
from playground.core.checks import MAX_SEED
from playground.recipe.errors import RecipeError
from playground.recipe.model import Recipe, differing

UNDO_STEPS = 500

LAYERS = {
    "terrain": ("layout", "terrain"),
    "forest": ("forest",),
    "towns": ("towns",),
    "ruins": ("ruins",),
    "dungeons": ("dungeon", "entrances"),
}
"""What can be rerolled alone, with the sections whose seed offsets that advances."""


class Store:
    """The one place where a recipe changes. Listeners hear of every change."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = self.first_recipe = recipe
        self.focus = Focus()
        self._past: deque[Recipe] = deque(maxlen=UNDO_STEPS)
        self._future: list[Recipe] = []
        self._undone_corners: list[Position] = []
        self._gesture: str | None = None
        self._passing = False
        self._listeners: list[Callable[[], None]] = []

    def listen(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    @property
    def can_undo(self) -> bool:
        return bool(self._past or self.focus.sketch)

    @property
    def can_redo(self) -> bool:
        return bool(self._future or self._undone_corners)

    @property
    def in_gesture(self) -> bool:
        return self._gesture is not None

    @property
    def more_to_come(self) -> bool:
        return self.in_gesture or self._passing

    def open(self, recipe: Recipe, gesture: str | None = None) -> None:
        """Make this the recipe. Changes in one gesture, such as a drag, are one undo step."""
        if recipe == self.recipe:
            return
        if gesture is None or gesture != self._gesture:
            self._past.append(self.recipe)
        self._future.clear()
        self._undone_corners.clear()
        self._show(recipe, gesture)

    def load(self, recipe: Recipe) -> None:
        """Open another map altogether, showing the floor that its metrics and thumbnail are of."""
        self.focus = self.focus.with_changes({"entrance": 0, "floor": 0, "room": None})
        self.open(recipe)
        self._notify()

    def edit(self, changes: Mapping[str, Any], gesture: str | None = None) -> None:
        """Raises `RecipeError`, and changes nothing, if the result is not a valid recipe."""
        self.open(self.recipe.with_changes(changes), gesture)

    def merge(self, before: Recipe, after: Recipe) -> None:
        """Make a change that took a while. A field edited meanwhile keeps that edit, if it can."""
        changes = {path: after.value(path) for path in differing(before, after)}
        edited = differing(before, self.recipe)
        try:
            self.edit({path: value for path, value in changes.items() if path not in edited})
        except RecipeError:
            self.edit(changes)

    def end_gesture(self) -> None:
        if self.in_gesture and self._past[-1] == self.recipe:
            self._past.pop()
        self._show(self.recipe)

    def start_from(self, recipe: Recipe) -> None:
        """Open a recipe with no way back, as for the link that a page was loaded with."""
        self._past.clear()
        self._future.clear()
        self._show(recipe)

    def undo(self) -> None:
        """An unfinished town gives up its corners before any earlier work is undone."""
        if sketch := self.focus.sketch:
            self._undone_corners.append(sketch[-1])
            self._show_sketch(sketch[:-1])
        elif self._past:
            self._undone_corners.clear()
            self._future.append(self.recipe)
            self._show(self._past.pop())

    def redo(self) -> None:
        if self._undone_corners:
            self._show_sketch((*self.focus.sketch, self._undone_corners.pop()))
        elif self._future:
            self._past.append(self.recipe)
            self._show(self._future.pop())

    def reset(self) -> None:
        """Return to the recipe that the app was started with."""
        self.load(self.first_recipe)

    def reroll(self, layer: str | None = None) -> None:
        """Draw a new seed, short enough to type, or new numbers for one layer alone."""
        if layer is None:
            self.edit({"seed": (self.recipe.seed + 1 + secrets.randbelow(999_999)) % 1_000_000})
            return
        paths = [f"{section}.seed_offset" for section in LAYERS[layer]]
        self.edit({path: (self.recipe.value(path) + 1) % (MAX_SEED + 1) for path in paths})

    def look(self, *, passing: bool = False, **changes: Any) -> None:
        """Change fields of the focus. `passing` says that more changes are on their way."""
        if "sketch" in changes:
            self._undone_corners.clear()
        self.focus, self._passing = self.focus.with_changes(changes), passing
        self._notify()

    def _show_sketch(self, sketch: tuple[Position, ...]) -> None:
        self.focus = self.focus.with_changes({"sketch": sketch})
        self._notify()

    def _show(self, recipe: Recipe, gesture: str | None = None) -> None:
        self.recipe, self._gesture, self._passing = recipe, gesture, False
        self._notify()

    def _notify(self) -> None:
        for listener in self._listeners:
            listener()
