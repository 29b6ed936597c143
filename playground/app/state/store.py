"""What one app holds: its recipe, that recipe's history, and what the user is looking at."""

import logging
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import count, groupby
from typing import Any, NamedTuple

from playground.app.state.following import (
    ANOTHER_MAP,
    FIRST_FLOOR,
    followed,
    rescaled,
    rescaled_strength,
    within_reach,
)
from playground.app.state.items import ItemKeys
from playground.app.state.rerolling import another_seed
from playground.app.state.view_state import Position, ViewState
from playground.core.checks import MAX_SEED
from playground.core.plugins import on_definition
from playground.core.text import marked
from playground.generators.arena.pinning import check_room
from playground.generators.names.renaming import anchored, goes_by_number
from playground.recipe.errors import RecipeError
from playground.recipe.model import Recipe, differing
from playground.recipe.sections.land import Scale
from playground.world import World

UNDO_STEPS = 500
_DRAWN = "towns.drawn", "features", "landforms", "painting.strokes", "painting.heights"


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
    map_number: int
    """Edits keep it. A preset, a file, a link or an import has one of its own."""
    sketch: tuple[Position, ...] = ()


class Store:
    """The one place where a recipe changes. Listeners hear of every change.

    Any thread may read it. Changes go through `submit`, so that one thread makes them all, in
    order, and the event loop never waits for one.
    """

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = self.first_recipe = recipe
        self._writer = ThreadPoolExecutor(1, "playground-store")
        self.view_state = ViewState().with_changes(
            rescaled_strength(ViewState(), Scale(), recipe.scale)
        )
        self.keys = ItemKeys.of(recipe)
        self.maps_opened, self.map_number, self._map_numbers = 0, 0, count(1)
        self._past: deque[Work] = deque(maxlen=UNDO_STEPS)
        self._future: list[Work] = []
        self._gesture: str | None = None
        self._future_before_gesture: list[Work] = []
        self._passing = False
        self._listeners: tuple[Callable[[], None], ...] = ()
        on_definition(self._refresh)

    def _refresh(self) -> None:
        self.submit(lambda: self._show(self._work, self._gesture))

    def adopted(self, recipe: Recipe) -> Recipe:
        """With this app's `reshape`, and the newest definitions of its landforms."""
        return recipe.refreshed().carrying(self.first_recipe.reshape)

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
        return World(self.recipe)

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

    def recipe_before(self, gesture: str) -> Recipe:
        """The recipe as it was when this gesture began, or as it is if none is under way."""
        return self._past[-1].recipe if gesture == self._gesture else self.recipe

    def open(self, recipe: Recipe, gesture: str | None = None) -> None:
        """Make this the recipe. Changes in one gesture, such as a drag, are one undo step."""
        sketch = rescaled(self.view_state.sketch, self.recipe, recipe)
        self._step(Work(recipe, self.map_number, sketch), gesture)

    def load(self, recipe: Recipe, map_number: int | None = None) -> None:
        """Open another map altogether, or a variation of the earlier map that had this number."""
        self.maps_opened += 1
        self._replace_map(recipe, map_number)

    def _replace_map(self, recipe: Recipe, map_number: int | None = None) -> None:
        if map_number is None:
            map_number = self.map_number if recipe == self.recipe else next(self._map_numbers)
        self._step(Work(recipe, map_number))
        self.look(**FIRST_FLOOR)

    def sketch(self, corners: tuple[Position, ...]) -> None:
        self._step(self._work._replace(sketch=corners))

    def finish_sketch(self, changes: Mapping[str, Any]) -> None:
        """The finished shape is one undo step, in place of one for each point."""
        self._step(Work(self._edited(changes), self.map_number))
        steps = groupby(work._replace(sketch=()) for work in self._past)
        self._past = deque((work for work, _ in steps), UNDO_STEPS)

    def edit(self, changes: Mapping[str, Any], gesture: str | None = None) -> None:
        """Raises `RecipeError`, and changes nothing, if the result is not a valid recipe."""
        self.open(self._edited(changes), gesture)

    def _edited(self, changes: Mapping[str, Any]) -> Recipe:
        """What is drawn or painted may renumber the places, so their names are first fixed."""
        recipe = self.recipe
        if goes_by_number(recipe) and any(path.startswith(_DRAWN) for path in changes):
            changes = {**anchored(recipe, self.world.names), **changes}
        edited = recipe.with_changes(changes)
        check_room(edited)
        return edited

    def merge(self, before: Recipe, after: Recipe) -> None:
        """Open a map that took a while. A field edited meanwhile keeps that edit, if it can."""
        changes = {path: after.value(path) for path in differing(before, after)}
        edited = differing(before, self.recipe)
        unedited = {path: value for path, value in changes.items() if path not in edited}
        try:
            merged = self.recipe.with_changes(unedited)
        except RecipeError:
            merged = self.recipe.with_changes(changes)
        self._replace_map(merged)

    def end_gesture(self) -> None:
        if self.in_gesture and self._past[-1] == self._work:
            self.abandon_gesture()
        else:
            self._show(self._work)

    def abandon_gesture(self) -> None:
        """Go back to before it began, with what could then be redone."""
        if self.in_gesture:
            self._future = self._future_before_gesture
        self._show(self._past.pop() if self.in_gesture else self._work)

    def start_from(self, recipe: Recipe) -> None:
        """Open a recipe with no way back, as for the link that a page was loaded with."""
        self._past.clear()
        self._future.clear()
        self._show(Work(recipe, self.map_number))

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
        """Draw a new seed, or new numbers for one layer alone."""
        if layer is None:
            self.edit({"seed": another_seed(self.recipe)})
            return
        paths = [f"{section}.seed_offset" for section in REROLLS[layer].sections]
        self.edit({path: (self.recipe.value(path) + 1) % (MAX_SEED + 1) for path in paths})

    def look(self, *, passing: bool = False, **changes: Any) -> None:
        """Change fields of the view state. `passing` says that more changes are on their way."""
        self.view_state = within_reach(self.view_state.with_changes(changes), self.recipe)
        self._passing = passing
        self._notify()

    @property
    def _work(self) -> Work:
        return Work(self.recipe, self.map_number, self.view_state.sketch)

    def _step(self, work: Work, gesture: str | None = None) -> None:
        if work == self._work:
            return
        if gesture is None or gesture != self._gesture:
            self._past.append(self._work)
            self._future_before_gesture, self._future = self._future, []
        self._show(work, gesture)

    def _show(self, work: Work, gesture: str | None = None) -> None:
        view_state, before = self.view_state, self.keys
        work = work._replace(recipe=self.adopted(work.recipe))
        is_edit = work.map_number == self.map_number
        self.keys = before.following(work.recipe, is_edit)
        changes = followed(view_state, before, self.keys) if is_edit else ANOTHER_MAP
        strength = rescaled_strength(view_state, self.recipe.scale, work.recipe.scale)
        changes = {**changes, **strength, "sketch": work.sketch}
        if any(value != getattr(view_state, name) for name, value in changes.items()):
            view_state = view_state.with_changes(changes)
        self.view_state = within_reach(view_state, work.recipe)
        self.recipe, self.map_number = work.recipe, work.map_number
        self._gesture, self._passing = gesture, False
        self._notify()

    def _notify(self) -> None:
        for listener in self._listeners:
            listener()


def _log_failure(future: Future[object]) -> None:
    if error := future.exception():
        logging.getLogger(__name__).error("A change failed", exc_info=error)
