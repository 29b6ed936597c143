"""What one app holds: its recipe, that recipe's history, and what the user is looking at."""

import logging
import secrets
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import groupby
from typing import Any, NamedTuple

from playground.app.state.view_state import Position, ViewState
from playground.core.checks import MAX_SEED
from playground.core.text import marked
from playground.pipeline.reshaping import Reshape
from playground.recipe.errors import RecipeError
from playground.recipe.model import Recipe, differing
from playground.world import World

UNDO_STEPS = 500


class Reroll(NamedTuple):
    label: str
    key: str
    sections: tuple[str, ...]
    """Those whose seed offsets it advances."""


REROLLS = {
    "terrain": Reroll(marked("Reroll terrain"), "T", ("layout", "terrain")),
    "forest": Reroll(marked("Reroll forest"), "F", ("forest",)),
    "towns": Reroll(marked("Reroll towns"), "W", ("towns",)),
    "ruins": Reroll(marked("Reroll ruins"), "U", ("ruins",)),
    "dungeons": Reroll(marked("Reroll dungeons"), "D", ("dungeon", "entrances")),
}
"""What can be rerolled alone."""


class Work(NamedTuple):
    """What undo brings back."""

    recipe: Recipe
    sketch: tuple[Position, ...] = ()


class Store:
    """The one place where a recipe changes. Listeners hear of every change.

    Any thread may read it. Changes go through `submit`, so that one thread makes them all, in
    order, and the event loop never waits for one.
    """

    def __init__(self, recipe: Recipe, reshape: Reshape | None = None) -> None:
        self.recipe = self.first_recipe = recipe
        self.reshape = reshape
        self._writer = ThreadPoolExecutor(1, "playground-store")
        self.view_state = ViewState()
        self.maps_opened = 0
        self._past: deque[Work] = deque(maxlen=UNDO_STEPS)
        self._future: list[Work] = []
        self._gesture: str | None = None
        self._passing = False
        self._listeners: tuple[Callable[[], None], ...] = ()

    def submit(self, change: Callable[[], object]) -> Future[object]:
        future = self._writer.submit(change)
        future.add_done_callback(_log_failure)
        return future

    def listen(self, listener: Callable[[], None]) -> None:
        self._listeners += (listener,)

    def is_heard_by(self, listener: Callable[[], None]) -> bool:
        return listener in self._listeners

    def forget(self, listener: Callable[[], None]) -> None:
        self._listeners = tuple(each for each in self._listeners if each != listener)

    @property
    def world(self) -> World:
        return World(self.recipe, reshape=self.reshape)

    def history(self) -> list[Recipe]:
        """This recipe, and then those that undo would go back through."""
        return [self.recipe, *(work.recipe for work in reversed(self._past))]

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    @property
    def in_gesture(self) -> bool:
        return self._gesture is not None

    @property
    def more_to_come(self) -> bool:
        return self.in_gesture or self._passing

    def open(self, recipe: Recipe, gesture: str | None = None) -> None:
        """Make this the recipe. Changes in one gesture, such as a drag, are one undo step."""
        self._step(Work(recipe, self.view_state.sketch), gesture)

    def load(self, recipe: Recipe) -> None:
        """Open another map altogether, showing the floor that its metrics and thumbnail are of."""
        first_floor = {"entrance": 0, "floor": 0, "room": None, "walked": 100, "selected": None}
        self.view_state = self.view_state.with_changes(first_floor)
        self.maps_opened += 1
        self._step(Work(recipe))
        self._notify()

    def sketch(self, corners: tuple[Position, ...]) -> None:
        self._step(Work(self.recipe, corners))

    def finish_sketch(self, changes: Mapping[str, Any]) -> None:
        """The finished shape is one undo step, in place of one for each point."""
        self._step(Work(self.recipe.with_changes(changes)))
        recipes = groupby(work.recipe for work in self._past)
        self._past = deque((Work(recipe) for recipe, _ in recipes), UNDO_STEPS)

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
        if self.in_gesture and self._past[-1] == self._work:
            self._past.pop()
        self._show(self._work)

    def start_from(self, recipe: Recipe) -> None:
        """Open a recipe with no way back, as for the link that a page was loaded with."""
        self._past.clear()
        self._future.clear()
        self._show(Work(recipe))

    def undo(self) -> None:
        if self._past:
            self._future.append(self._work)
            self._show(self._past.pop())

    def redo(self) -> None:
        if self._future:
            self._past.append(self._work)
            self._show(self._future.pop())

    def reset(self) -> None:
        """Return to the recipe that the app was started with."""
        self.load(self.first_recipe)

    def reroll(self, layer: str | None = None) -> None:
        """Draw a new seed, short enough to type, or new numbers for one layer alone."""
        if layer is None:
            self.edit({"seed": (self.recipe.seed + 1 + secrets.randbelow(999_999)) % 1_000_000})
            return
        paths = [f"{section}.seed_offset" for section in REROLLS[layer].sections]
        self.edit({path: (self.recipe.value(path) + 1) % (MAX_SEED + 1) for path in paths})

    def look(self, *, passing: bool = False, **changes: Any) -> None:
        """Change fields of the view state. `passing` says that more changes are on their way."""
        self.view_state, self._passing = self.view_state.with_changes(changes), passing
        self._notify()

    @property
    def _work(self) -> Work:
        return Work(self.recipe, self.view_state.sketch)

    def _step(self, work: Work, gesture: str | None = None) -> None:
        if work == self._work:
            return
        if gesture is None or gesture != self._gesture:
            self._past.append(self._work)
        self._future.clear()
        self._show(work, gesture)

    def _show(self, work: Work, gesture: str | None = None) -> None:
        if work.sketch != self.view_state.sketch:
            self.view_state = self.view_state.with_changes({"sketch": work.sketch})
        self.recipe, self._gesture, self._passing = work.recipe, gesture, False
        self._notify()

    def _notify(self) -> None:
        for listener in self._listeners:
            listener()


def _log_failure(future: Future[object]) -> None:
    if error := future.exception():
        logging.getLogger(__name__).error("A change failed", exc_info=error)
