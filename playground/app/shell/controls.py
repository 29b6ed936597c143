"""What a change of one of the browser's controls does."""

import re
from collections.abc import Iterable
from typing import Any, get_origin

from playground.app.editing.lists import changes_for
from playground.app.editing.species import with_species
from playground.app.shell.control_state import selected_key
from playground.app.shell.descriptions import (
    SEEDS,
    TILE_WIDTH,
    control_kind,
)
from playground.app.state.connection import Connection
from playground.app.state.labels import seed_note, with_labels
from playground.app.state.store import Store
from playground.app.state.view_state import looks
from playground.core import checks
from playground.core.symmetry import TRANSFORMS
from playground.core.text import marked, tr
from playground.pipeline.cut_recipes import with_method
from playground.recipe.consistency import nearest_counts
from playground.recipe.errors import RecipeError
from playground.recipe.model import Recipe, parameter_at, parameters
from playground.recipe.playfield import size_for_arena
from playground.recipe.scaling import Scaling

_SYMMETRY, _STYLE, _SIZE = "layout.symmetry", "arena.style", ("layout.columns", "layout.rows")
_METHOD = "terrain.method"
_LETTER = r"[^\s,、;\[\]()]"
_PAN = {"tool": "pan"}
# What else changes with a control. An analysis needs the pan tool for its clicks and drags.
_CLEARS: dict[str, dict[str, Any]] = {
    "floor": {"room": None},
    "analysis": _PAN,
    "drawn": {"edit": "draw", "selected": None},
}
# What else changes when a control takes one value. Only the flat Map tab has the other tools.
_BRINGS: dict[tuple[str, str], dict[str, Any]] = {
    ("tab", "analyse"): _PAN,
    ("tab", "explore"): _PAN,
    ("in_3d", "True"): _PAN,
    ("in_3d", "False"): {"on_foot": False, "underground": None},
    ("on_foot", "True"): _PAN | {"in_3d": True},
    ("on_foot", "False"): {"underground": None},
    ("walking", "True"): {"as_plan": True, "walked": 100, "room": None},
    ("as_plan", "False"): {"walking": False},
    ("floor", "all"): {"walking": False},
}


class Controls:
    """Values flow one way each: the browser proposes one, and `control_state` says what holds."""

    def __init__(self, store: Store, connection: Connection) -> None:
        self._store, self._connection = store, connection

    def set(
        self, name: str, value: Any, final: bool, item: int | None = None, entry: int | None = None
    ) -> None:
        """`item` is the key of the list's item that the control showed, wherever that is now.

        A typed value has the number of its `entry`, which the browser keeps if it is refused.
        """
        if (path := self._path(name, item)) is None:
            return
        try:
            if name == "comparing":
                self._store.look(pinned=self._store.recipe if value else None)
            elif name in looks():
                cleared = _CLEARS.get(name, {}) | _BRINGS.get((name, str(value)), {})
                if name == "underground" and value:
                    # The dungeon's card follows the walker.
                    cleared = dict(zip(("entrance", "floor"), value, strict=True), room=None)
                self._store.look(passing=not final, **{name: self._read(name, value)}, **cleared)
            elif path == TILE_WIDTH:
                self._rescale(value, final)
            elif path == _METHOD:
                self._set_method(str(value))
            elif path == _SYMMETRY:
                self._set_symmetry(value)
            else:
                changes = changes_for(self._store.recipe, path, self._read(path, value))
                self._say(self._edit(changes, path) * final)
        except ValueError as error:
            text = _about_control(error, path, self._store.recipe)
            if entry is None:
                # A drag that meets a limit stays at its last good value.
                raise (RecipeError if self._store.in_gesture else _unchanged)(text) from None
            self._connection.send("refused", entry=entry, text=with_labels(text))

    def _edit(self, changes: dict[str, Any], path: str) -> list[str]:
        """The map grows to hold its arena, and shrinks if a drag turns back. With what to say."""
        store, start = self._store, self._store.recipe_before(path)
        style = changes.get(_STYLE, start.arena.style)
        if style == "none" or path in _SIZE:
            store.edit(changes, path)
            return []
        size = {each: start.value(each) for each in _SIZE}
        flat = start.with_changes(changes | {_STYLE: "none"})
        needed = size_for_arena(flat, flat.arena.model_copy(update={"style": style}))
        store.edit(changes | (dict(zip(_SIZE, needed, strict=True)) if needed else size), path)
        if not needed or needed == tuple(size.values()):
            return []
        text = marked("The map is now {columns} × {rows} tiles, so that the arena fits.")
        return [tr(text, columns=needed[0], rows=needed[1])]

    def _say(self, sentences: list[str]) -> None:
        if sentences:
            self._connection.say(" ".join(sentences), problem=False)

    def _rescale(self, width: Any, final: bool) -> None:
        """Each step of a drag starts from the same recipe, so that no clamping carries over."""
        start, hints = self._store.recipe_before(TILE_WIDTH), parameters()[TILE_WIDTH].hints
        width = checks.number(TILE_WIDTH, width, hints.low or 0, hints.high or 0)
        scaling = Scaling.even(start, width / start.scale.tile_width)
        self._store.open(start.with_changes(scaling.changes), gesture=TILE_WIDTH)
        if final and scaling.clamped:
            self._connection.say(with_labels(scaling.note), problem=False)

    def _set_method(self, method: str) -> None:
        before = self._store.recipe
        self._store.open(after := with_method(before, method))
        if after.scale != before.scale:
            text = tr("Height scale is now {metres:,g} m, to suit it.", metres=after.scale.height)
            self._say([text])

    def _set_symmetry(self, kind: Any) -> None:
        """The players follow, or no number of them could lead from one symmetry to another."""
        players, copies = self._store.recipe.players, len(TRANSFORMS.get(str(kind), [None]))
        more_first = nearest_counts(players.count, copies)[::-1]
        count = min(more_first, key=lambda each: abs(each - players.count))
        changes = {"players.count": count, "players.teams": min(players.teams, count)}
        said = self._edit({_SYMMETRY: kind, **changes}, _SYMMETRY)
        if count != players.count:
            text = tr("There are now {count} players, so that each copy has as many.", count=count)
            said.insert(0, text)
        self._say(said)

    def _path(self, name: str, item: int | None) -> str | None:
        """Where a control's value goes. None if it is for an item that has gone."""
        if item is None and name.startswith("selected."):
            item = selected_key(self._store) or 0
        return self._store.keys.path_for(name, item)

    def _read(self, path: str, value: Any) -> Any:
        """A list is typed as words, and a seed as anything."""
        member = looks().get(path) or parameter_at(path, self._store.recipe)
        if member and path in SEEDS:
            seed = checks.as_seed(value, member.title)
            if str(seed) != str(value).strip():
                self._connection.say(seed_note(value, seed), problem=False)
            return seed
        if (
            member
            and get_origin(member.field.annotation) is tuple
            and control_kind(member) == "text"
        ):
            return _words(str(value), (each.name for each in self._store.recipe.species))
        return value

    def revert(self, name: str) -> None:
        """To its value in the recipe that the app was started with."""
        value = self._store.first_recipe.value(name)
        try:
            if name == TILE_WIDTH:
                self._rescale(value, final=True)
                self._store.end_gesture()
            elif name == "species":
                self._store.open(with_species(self._store.recipe, value))
            else:
                self._store.edit({name: value})
        except RecipeError as error:
            raise _unchanged(error) from None


def _words(text: str, names: Iterable[str]) -> list[str]:
    """Each of these names is one word, whatever it holds."""
    known = {checks.normalise_typed(name).lower(): name for name in names}
    whole = (rf"{re.escape(each)}(?!{_LETTER})|" for each in sorted(known, key=len, reverse=True))
    words = re.findall(f"{''.join(whole)}{_LETTER}+", checks.normalise_typed(text).lower())
    return [known.get(word, word) for word in words]


def _about_control(error: ValueError, path: str, recipe: Recipe) -> str:
    """A refusal, with the control's title for a path that `with_labels` does not know."""
    member, text = (
        looks().get(path) or parameter_at(path, recipe),
        re.sub(r"^[\w.]+: ", "", str(error)),
    )
    if member is None or path in parameters():
        return text
    return re.sub(rf"^{re.escape(path)}(\.\d+)?", member.title or path, text)


def _unchanged(error: object) -> RecipeError:
    return RecipeError(tr("Nothing was changed. {error}", error=error))
