"""The one policy by which every kernel is compiled.

Kernels release the GIL and never use `parallel=True`, which aborts a server whose threads enter
it together, or `fastmath`, which would make a seed's map depend on the processor.
"""

import inspect
import math
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from numba.core import config, event
from numba.core.typing.templates import infer_global

from playground.core.dispatchers import Kernel, Pipeline, Subkernel
from playground.core.kernel_cache import KernelCache, cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels work on arrays that their callers allocate. Without Numba's runtime they skip
# reference counting on every call, and NumPy's allocator asks for huge pages.
_OPTIONS = {
    "nopython": True,
    "nogil": True,
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
}
_IDLE_SECONDS = 3


class _CompileCounter(event.Listener):  # type: ignore[misc]
    """Counts what Numba compiles, as opposed to loads, so that the app can show progress."""

    started = 0
    _last_active = -math.inf

    @property
    def is_busy(self) -> bool:
        """Whether it is compiling, or is between one kernel and the next."""
        return time.monotonic() - self._last_active < _IDLE_SECONDS

    def on_start(self, _event: object) -> None:
        self.started, self._last_active = self.started + 1, time.monotonic()

    def on_end(self, _event: object) -> None:
        self._last_active = time.monotonic()


compiled = _CompileCounter()
event.register("numba:compile", compiled)


def kernel(function: Function) -> Function:
    """Compile on first call, and keep the machine code on disk for later processes.

    A kernel may only call kernels of its own folder, of `core`, and of the folders beside its own
    that its package lists in `KERNELS_FROM`, because its cache is keyed by a hash of those sources.
    """
    if config.DISABLE_JIT:
        return function
    dispatcher = Kernel(function, targetoptions=_OPTIONS, pipeline_class=Pipeline)
    package = sys.modules.get(function.__module__.rpartition(".")[0])
    sources = Path(inspect.getfile(function)).parent
    if folder := cache_folder(sources, *getattr(package, "KERNELS_FROM", ())):
        dispatcher._cache = KernelCache(function, folder)
    return cast(Function, dispatcher)


def subkernel(function: Function) -> Function:
    """A function that only kernels call. It needs no Python wrapper, so it compiles sooner."""
    return _for_kernels(function, forceinline=False)


def inlined(function: Function) -> Function:
    """A subkernel that is always inlined, for inner loops."""
    return _for_kernels(function, forceinline=True)


def _for_kernels(function: Function, forceinline: bool) -> Function:
    """Python still calls the function itself."""
    options = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": forceinline}
    dispatcher = Subkernel(function, targetoptions=options, pipeline_class=Pipeline)
    # Numba's type holds it only weakly.
    vars(function)["dispatcher"] = dispatcher
    infer_global(function, dispatcher._type)
    return function
