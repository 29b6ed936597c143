"""Users' own functions: the tables that they are entered in, and how they are loaded."""

import pickle
import runpy
import sys
import warnings
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from traceback import extract_tb
from typing import Any, TypeVar
from weakref import WeakMethod

from playground.core.text import tr

Entry = TypeVar("Entry")

ENTRY_POINTS = "playground.plugins"
"""The group in which an installed package names a module to import."""

_listeners: set[WeakMethod[Callable[[], None]]] = set()
_has_looked = False


class Table(dict[str, Entry]):
    """Functions by name. Running apps hear of each new definition."""

    def define(self, name: str, entry: Entry) -> None:
        self[name] = entry
        for listener in list(_listeners):
            if method := listener():
                method()


def on_definition(method: Callable[[], None]) -> None:
    """Call a method after each definition, for as long as its object lives."""
    _listeners.add(WeakMethod(method, _listeners.discard))


def load_installed() -> None:
    """Import the installed plug-ins, once. One that fails is named, and the others still load."""
    global _has_looked
    if _has_looked:
        return
    # Set first, since each of them imports the package again.
    _has_looked = True
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINTS):
        try:
            entry.load()
        except Exception as error:
            warnings.warn(_not_loaded(entry.name, error), stacklevel=3)


def load_file(path: str | PathLike[str]) -> None:
    """Run a Python file for the functions that it defines. It may import those beside it."""
    sys.path.append(str(Path(path).resolve().parent))
    try:
        runpy.run_path(str(path), run_name=f"plugin_{Path(path).stem}")
    except Exception as error:
        lines = [at.lineno for at in extract_tb(error.__traceback__) if at.filename == str(path)]
        raise ValueError(_not_loaded(f"{path}:{lines[-1]}" if lines else path, error)) from error


def _not_loaded(name: object, error: Exception) -> str:
    cause = f"{type(error).__name__}: {error}"
    return tr("The plug-in {name} was not loaded: {error}", name=name, error=cause)


class by_value:  # noqa: N801
    """It is unpickled as the value itself, even a function that the other process cannot import."""

    def __init__(self, value: object) -> None:
        self._value = value

    def __reduce__(self) -> tuple[Any, ...]:
        import cloudpickle

        return pickle.loads, (cloudpickle.dumps(self._value),)
