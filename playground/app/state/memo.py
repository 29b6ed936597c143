"""The parts of one screen's last draft, which the next may not need to draw again."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

Part = TypeVar("Part")


class Memo:
    """It keeps one of each part, so that drafts never crowd stages out of the shared cache."""

    def __init__(self) -> None:
        self._parts: dict[Hashable, tuple[Hashable, Any]] = {}

    def get(self, name: Hashable, inputs: Hashable, draw: Callable[[], Part]) -> Part:
        if name not in self._parts or self._parts[name][0] != inputs:
            self._parts[name] = inputs, draw()
        return cast(Part, self._parts[name][1])

    def holds(self, name: Hashable, inputs: Hashable) -> bool:
        return name in self._parts and self._parts[name][0] == inputs

    def keep(self, name: Hashable, part: object) -> None:
        self._parts[name] = None, part

    def last(self, name: Hashable) -> Any:
        return self._parts.get(name, (None, None))[1]
