"""Settings of the whole process, which a command may choose but a library may not."""

import atexit
import ctypes
import gc
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def share_one_heap() -> None:
    """glibc gives threads heaps of their own. The cache would fill each in turn."""
    _set_malloc(_M_ARENA_MAX, 1)


@contextmanager
def lasting_objects() -> Iterator[None]:
    """What the block makes is never searched for garbage. That suits a server's imports."""
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        gc.enable()


def prepare_for_one_job() -> None:
    """For a command that ends when its work is done."""
    # The imports make many objects, which all last. It is no use looking for garbage among them.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # A thread that has finished a kernel should soon get the GIL, to start the next.
    sys.setswitchinterval(0.0005)
    # Memory that went back to the system would have to be mapped and cleared for the next array.
    share_one_heap()
    _set_malloc(_M_MMAP_THRESHOLD, 2**25)
    _set_malloc(_M_TRIM_THRESHOLD, 2**28)


def _set_malloc(option: int, value: int) -> None:
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(option, value)
