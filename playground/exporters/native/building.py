"""Builds each platform's library once, and keeps it beside the kernels' cache."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from playground.core.cancelling import checkpoint
from playground.core.kernel_cache import cache_folder
from playground.core.text import tr
from playground.exporters.native import lowering, platforms
from playground.exporters.native.platforms import PLATFORMS, WEB, Platform
from playground.generators import endless

KIT = Path(str(files("playground.exporters") / "kits" / "native"))
_EXPORTS = "memory", "open", "chunk", "height", "find_start", "message"
_POLL_SECONDS = 0.2


def check_tools() -> None:
    try:
        version("ziglang")
    except PackageNotFoundError:
        raise ValueError(
            tr('This needs the linker of Zig: in the clone, run pip install ".[native]".')
        ) from None


def library(platform: Platform) -> bytes:
    """Any thread or process may ask for it."""
    return _kept(
        f"{platform.name}-{platform.file}", lambda folder: _build(platform, folder)
    ).read_bytes()


def _kept(name: str, make: Callable[[Path], Path]) -> Path:
    """`make` is given an empty folder, and returns the file that it has made there."""
    sources = cache_folder(Path(endless.__file__).parent, *endless.KERNELS_FROM)
    if sources is None:
        raise ValueError(
            tr("The cache cannot be written. Set NUMBA_CACHE_DIR to a folder that can.")
        )
    own = [*sorted(KIT.glob("c/*")), *map(Path, (__file__, lowering.__file__, platforms.__file__))]
    facts = b"".join(each.read_bytes() for each in own) + version("numba").encode()
    path = sources / f"{hashlib.sha256(facts).hexdigest()[:16]}-{name}"
    with FileLock(f"{path}.lock"):
        if not path.exists():
            with TemporaryDirectory(dir=sources) as folder:
                make(Path(folder)).replace(path)
    return path


def _lower(folder: Path, step: Callable[..., bytes], file: str, *arguments: object) -> Path:
    _run(folder, lowering.__name__, step.__name__, file, *arguments)
    return folder / file


def _optimised(processor: str, folder: Path) -> Path:
    """This is the slow step, so it is done once for all of a processor's systems."""
    first = next(each for each in PLATFORMS.values() if each.processor == processor)
    whole = _kept("kernels.bc", lambda own: _lower(own, lowering.kernels_bitcode, "kernels.bc"))
    return _lower(folder, lowering.optimised, "kernels.bc", first.name, whole)


def _build(platform: Platform, folder: Path) -> Path:
    bitcode = _kept(f"{platform.processor}.bc", partial(_optimised, platform.processor))
    _lower(folder, lowering.object_file, "kernels.o", platform.name, bitcode)
    sources = [KIT / "c" / "interface.c", *[KIT / "c" / "godot.c"] * (platform is not WEB)]
    options = (
        "-O2",
        "-g0",
        "-s",
        "-ffreestanding",
        "-nostdlib",
        "-fno-stack-protector",
        "-fvisibility=hidden",
    )
    command = "cc", "-target", platform.target, *options, *_link_options(platform)
    _run(folder, "ziglang", *command, *sources, "kernels.o", "-o", platform.file)
    return folder / platform.file


def _link_options(platform: Platform) -> list[str]:
    if platform is WEB:
        exports = (f"-Wl,--export=pg_land_{name}" for name in _EXPORTS)
        return ["-mbulk-memory", "-Wl,--no-entry", *exports]
    return ["-shared", "-fPIC"] + {
        "linux": [f"-Wl,-soname,{platform.file}", "-Wl,-z,defs"],
        "macos": [f"-Wl,-install_name,@rpath/{platform.file}", "-lSystem"],
        "windows": [],
    }[platform.system]


def _run(folder: Path, module: str, *arguments: object) -> None:
    """The user's own settings of Numba must not reach the library."""
    command = [sys.executable, "-P", "-m", module, *map(str, arguments)]
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")
    }
    environment["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
    with subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.PIPE) as process:
        try:
            errors = _errors_of(process)
        finally:
            process.kill()
    if process.returncode:
        raise RuntimeError(f"{module} failed: {errors.decode(errors='replace')[-2000:]}")


def _errors_of(process: subprocess.Popen[bytes]) -> bytes:
    """Once it has ended, unless the export is cancelled first."""
    while True:
        checkpoint()
        try:
            return process.communicate(timeout=_POLL_SECONDS)[1]
        except subprocess.TimeoutExpired:
            continue
