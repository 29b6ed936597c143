"""The kernels' machine code on disk."""

import hashlib
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, Self

import numba
from llvmlite.binding import parse_bitcode
from numba.core.caching import FunctionCache
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from platformdirs import user_cache_path

_DIGITS = 16
_LONGEST_CLAIM_SECONDS = 10
_UNUSED_SECONDS = 14 * 24 * 3600


@contextmanager
def replaced(holder: object, name: str, value: object) -> Iterator[None]:
    """One of Numba's attributes, for as long as the block lasts."""
    usual = getattr(holder, name)
    setattr(holder, name, value)
    try:
        yield
    finally:
        setattr(holder, name, usual)


class _LoadedLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Machine code from disk. Its bitcode is parsed only when a caller of it is compiled."""

    @classmethod
    def _unserialize(cls, codegen: Any, state: Any) -> Self:
        name, _, (machine_code, bitcode) = state
        library = cls(codegen, name)
        library._bitcode = bitcode
        library.enable_object_caching()
        library._set_compiled_object(machine_code)
        library._finalize_final_module()
        return library

    def get_pointer_to_function(self, name: str) -> Any:
        # Numba's own method knows only the names that it has found in bitcode.
        return self._codegen._engine.get_function_address(name)

    def _get_module_for_linking(self) -> Any:
        return parse_bitcode(self._bitcode)


class KernelCache(FunctionCache):  # type: ignore[misc]
    """Numba's cache, in a folder of our choice. A damaged file costs only a compile."""

    def __init__(self, function: Callable[..., Any], folder: Path) -> None:
        with replaced(numba.config, "CACHE_DIR", str(folder)):
            super().__init__(function)

    def holds(self, signature: object) -> bool:
        with suppress(Exception):
            key = self._index_key(signature, cpu_target.target_context.codegen())
            return Path(self.cache_path, self._cache_file._load_index()[key]).exists()
        return False

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Wait for any other process that is compiling this kernel, and make others wait."""
        # Imported late, since only a first run needs it.
        from filelock import FileLock

        with ExitStack() as stack:
            # Without the lock, the worst is that two processes compile it.
            with suppress(OSError, NotImplementedError):
                lock = FileLock(f"{self._cache_file._index_path}.lock")
                stack.enter_context(lock.acquire(_LONGEST_CLAIM_SECONDS, 0.01))
            yield

    def load_overload(self, signature: object, context: object) -> object:
        # Numba's own method first imports its whole compiler, which loading does not need.
        try:
            with replaced(cpu_target.target_context.codegen(), "_library_class", _LoadedLibrary):
                return self._load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise nearly anything.
            self.flush()
            return None


@cache
def cache_folder(sources: Path, *siblings: str) -> Path | None:
    """Numba misses a change to a callee in another file, so the folder is named by a digest."""
    digest = hashlib.sha256(f"boundscheck={numba.config.BOUNDSCHECK}".encode())
    folders = sources, Path(__file__).parent, *map(sources.with_name, siblings)
    for path in sorted(path for folder in folders for path in folder.glob("*.py")):
        digest.update(path.read_bytes())
    return _writable_folder(sources.name, digest.hexdigest())


def marks_folder() -> Path | None:
    """For notes of what has been compiled. Whatever outdates a kernel gives another folder."""
    package = Path(__file__).parents[1]
    sources = sorted((str(path), path.stat().st_mtime_ns) for path in package.rglob("*.py"))
    machine = cpu_target.target_context.codegen().magic_tuple()
    facts = sources, sys.version, numba.__version__, numba.config.BOUNDSCHECK, machine
    return _writable_folder("marks", hashlib.sha256(repr(facts).encode()).hexdigest())


def _writable_folder(name: str, digest: str) -> Path | None:
    root = Path(numba.config.CACHE_DIR or user_cache_path("procgen-playground"))
    folder = root / f"{name}-{digest[:_DIGITS]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
    except OSError:
        return None
    _remove_unused(root, name)
    return folder if os.access(folder, os.W_OK) else None


def _remove_unused(root: Path, name: str) -> None:
    """Remove caches that have long gone unused. A folder's mtime is set whenever it is used."""
    for folder in root.glob(f"{name}-" + "[0-9a-f]" * _DIGITS):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > _UNUSED_SECONDS:
                shutil.rmtree(folder)
