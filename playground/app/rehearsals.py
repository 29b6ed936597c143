"""Small jobs that are run only for the kernels that they compile.

Numba compiles one kernel at a time, but processes share its cache on disk. Each helper process
takes the next job that no other has taken, and leaves a mark when the job is done.
"""

import _thread
import gc
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import playground as pg
from playground.core.kernel_cache import marks_folder

_UNDRAINED = {"erosion.strength": 0, "water.rivers": 0, "water.lakes": 0}

_WATCH_SECONDS, _CALM_SECONDS, _BUSY_SHARE = 0.1, 0.5, 0.25


def _coarse_world() -> "pg.World":
    return pg.generate(pg.Recipe().with_changes({"terrain.tile_size": 32}))


def _draw_undrained() -> None:
    world = pg.generate(pg.Recipe().with_changes(_UNDRAINED))
    world.picture(8)
    world.names  # noqa: B018


def _make_landforms() -> None:
    landforms = [{"kind": "canyon"}, {"kind": "karst", "outline": [[1, 1], [5, 1], [3, 5]]}]
    pg.generate(_coarse_world().recipe.with_changes({"landforms": landforms})).picture(8)


def _export_all() -> None:
    from playground.exporters.exporting import TARGETS

    # A helper may be ended at any moment, and the next one clears away what it left here.
    world, scratch = _coarse_world(), Path(str(marks_folder()), "scratch")
    for target in TARGETS:
        shutil.rmtree(scratch, ignore_errors=True)
        pg.export(world, target, scratch)
    shutil.rmtree(scratch)


JOBS: dict[str, Callable[[], object]] = {
    "sampler": lambda: pg.poisson_disk(4, 4, 1, mask=[[0.5, 1]]),
    "picture": _draw_undrained,
    "dungeon": lambda: pg.generate_dungeon(3),
    "floor": lambda: pg.generate_dungeon(3, style="mixed").handout(),
    "landforms": _make_landforms,
    "play": lambda: pg.measure(_coarse_world()),
    "exports": _export_all,
    "endless": lambda: pg.Endless().picture(8),
}
# The first frame needs these, in this order. The server compiles the water and gullies meanwhile.
FIRST = "sampler", "picture", "dungeon"
LATER = tuple(name for name in JOBS if name not in FIRST)


def start_helpers(
    jobs: tuple[str, ...], most: int, *, when_idle: bool
) -> list[subprocess.Popen[bytes]]:
    """There are none if the jobs are done, or if no cache can be written."""
    folder = marks_folder()
    left = [name for name in jobs if folder and not (folder / name).exists()]
    # A helper must import what this process does, whatever is in the current folder.
    command = [sys.executable, "-P", "-m", __name__, *left]
    command += ["--when-idle", str(os.getpid())] * when_idle
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    # The server meets any fault itself when it needs the kernel, and reports it then.
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return [
        subprocess.Popen(command, env=environment, **streams)  # type: ignore[call-overload]
        for _ in range(min(most, len(left)))
    ]


def _help(arguments: list[str]) -> None:
    from filelock import FileLock, Timeout

    if "--when-idle" in arguments:
        _give_way()
        _pause_for(int(arguments[-1]))
    else:
        gc.disable()  # It ends in seconds.
    threading.Thread(target=_end_with_server, daemon=True).start()
    folder = marks_folder()
    assert folder is not None
    for name in filter(JOBS.__contains__, arguments):
        with suppress(Timeout), FileLock(folder / f"{name}.lock", timeout=0), pg.limit_threads(1):
            if not (folder / name).exists():
                JOBS[name]()
                (folder / name).touch()


def _give_way() -> None:
    """Take only the processor time that nothing else wants."""
    if sys.platform == "linux":
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    elif sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
    else:
        os.nice(19)


def _pause_for(server: int) -> None:
    """Even at the lowest priority it would slow a drag, so it stops while the server works.

    It stops itself, because a process that another had stopped could not end with the server.
    """
    import psutil

    process, busy_until = psutil.Process(server), 0.0

    def watch() -> None:
        nonlocal busy_until
        while True:
            if process.cpu_percent(_WATCH_SECONDS) > 100 * _BUSY_SHARE:
                was_running = busy_until < time.monotonic()
                busy_until = time.monotonic() + _CALM_SECONDS
                if was_running:
                    _thread.interrupt_main()

    def pause(*_signal: object) -> None:
        while (rest := busy_until - time.monotonic()) > 0:
            time.sleep(rest)

    signal.signal(signal.SIGINT, pause)
    threading.Thread(target=watch, daemon=True).start()


def _end_with_server() -> None:
    """The pipe closes however the server ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    _help(sys.argv[1:])
    # Tearing down the compiler's objects would take a second.
    os._exit(0)
