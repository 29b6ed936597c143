"""Says on stderr what a command, a script or a notebook is waiting for.

Only the outermost wait of the main thread is shown, so a sweep's workers and the app's threads are
quiet. So is a worker process, and any process that has `QUIET` in its environment.
"""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar, copy_context
from functools import wraps
from typing import Any, ParamSpec, TypeVar

QUIET = "PLAYGROUND_QUIET"
PATIENCE_SECONDS = 2.0
_REDRAW_SECONDS = 0.2
_COMPILING = "Compiling the generators. They are kept, so later runs will not wait for this."
_WITH_TOTAL = "{desc}: {percentage:3.0f}%|{bar}| {n:,.0f}/{total:,}{unit} [{elapsed}<{remaining}]"
_WITHOUT_TOTAL = "{desc}{postfix} [{elapsed}]"

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_current: ContextVar["Wait | None"] = ContextVar("wait", default=None)


class Wait:
    """A block of work that may be long. It costs a few microseconds if it is not.

    Call it with how much is done, and of how much, to make its line a progress bar.
    """

    def __init__(self, title: str, unit: str = "", *, is_shown: bool = True) -> None:
        self.title, self.unit, self._is_shown = title, unit, is_shown
        self.done, self.total, self.step, self.steps = 0.0, 0, "", 0

    def __enter__(self) -> "Wait":
        self._token = None
        if _current.get() is None and _is_main_thread():
            # A notebook knows by the context which cell a line belongs to.
            self.context, self.began = copy_context(), time.monotonic()
            self._token = _current.set(self)
            self._is_shown = self._is_shown and not _is_quiet()
            if self._is_shown:
                _display.begin(self)
        return self

    def __exit__(self, *_error: object) -> None:
        if self._token:
            _current.reset(self._token)
            if self._is_shown:
                _display.end()

    def __call__(self, done: float, total: int, *_details: object) -> None:
        self.done, self.total = done, total


def announced(
    title: str, unit: str = ""
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Make each call a wait. With a unit it gets a bar as its `progress`, unless it has one."""

    def decorate(function: Callable[..., Result]) -> Callable[Arguments, Result]:
        @wraps(function)
        def run(*arguments: Any, **options: Any) -> Result:
            is_ours = options.get("progress") is None
            with Wait(title, unit, is_shown=is_ours) as wait:
                if unit and is_ours:
                    options["progress"] = wait
                return function(*arguments, **options)

        return run

    return decorate


def note_step(name: str) -> None:
    """A wait with no total shows its latest step."""
    if wait := _current.get():
        wait.step, wait.steps = name, wait.steps + 1


def note_compiling() -> None:
    if (_current.get() or _is_main_thread()) and not _is_quiet():
        _display.say_once(_COMPILING)


@contextmanager
def bar_hidden() -> Iterator[None]:
    """For writing to a terminal that may have a bar on it."""
    with _display.lock:
        _display.clear()
        yield


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def _is_notebook() -> bool:
    return type(sys.stderr).__module__.startswith("ipykernel")


def _is_quiet() -> bool:
    # A worker process has imported this already, and no other process need do so.
    processes = sys.modules.get("multiprocessing.process")
    is_worker = processes is not None and processes.parent_process() is not None
    return is_worker or sys.stderr is None or os.environ.get(QUIET, "") not in ("", "0")


class _Display:
    """A thread draws the line, since the main one may be inside a kernel for seconds."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._wait: Wait | None = None
        self._bar: Any = None
        self._said: set[str] = set()
        self._is_watching = self._is_logged = False

    def begin(self, wait: Wait) -> None:
        with self.lock:
            self._wait, self._is_logged = wait, False
            if not self._is_watching:
                self._is_watching = True
                threading.Thread(target=self._watch, name="playground-wait", daemon=True).start()

    def end(self) -> None:
        with self.lock:
            bar, wait, self._bar, self._wait = self._bar, self._wait, None, None
            if bar is not None and wait:
                bar.n, bar.postfix = wait.done, ""
                bar.close()

    def clear(self) -> None:
        if self._bar is not None:
            self._bar.clear()

    def say_once(self, text: str) -> None:
        with self.lock, suppress(OSError, ValueError):
            if text not in self._said:
                self._said.add(text)
                self.clear()
                print(text, file=sys.stderr, flush=True)

    def _watch(self) -> None:
        while True:
            time.sleep(_REDRAW_SECONDS)
            # The stream may have been closed, which must not stop the work.
            with self.lock, suppress(OSError, ValueError):
                if (wait := self._wait) is None:
                    self._is_watching = False
                    return
                if time.monotonic() - wait.began >= PATIENCE_SECONDS:
                    wait.context.run(self._draw, wait)

    def _draw(self, wait: Wait) -> None:
        if not (sys.stderr.isatty() or _is_notebook()):
            # A log cannot take a line back.
            if not self._is_logged:
                print(f"{wait.title}…", file=sys.stderr, flush=True)
            self._is_logged = True
            return
        if self._bar is None:
            self._bar = _new_bar(wait)
        bar = self._bar
        bar.n, bar.total = wait.done, wait.total or None
        bar.bar_format = _WITH_TOTAL if wait.total else _WITHOUT_TOTAL
        bar.postfix = wait.step and f"step {wait.steps}: {wait.step.strip('_').replace('_', ' ')}"
        bar.refresh()


def _new_bar(wait: Wait) -> Any:
    # Imported late, since quick work needs none.
    from tqdm import tqdm

    # A notebook would show a wiped line as an empty red box.
    looks = {"leave": _is_notebook(), "dynamic_ncols": True, "bar_format": "{desc}"}
    bar = tqdm(desc=wait.title, unit=f" {wait.unit}", **looks)
    # The time shown, and the time left, count from the start of the work.
    bar.start_t -= time.monotonic() - wait.began
    return bar


_display = _Display()
