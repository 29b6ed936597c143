"""Making an area's blocks on threads or workers, in bounded memory, and resuming after a stop."""

import json
import math
import shutil
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path

import numpy as np
from filelock import FileLock, Timeout

from playground.core.files import write_atomically
from playground.core.threads import thread_count
from playground.exporters.areas.stores import STORES, Store
from playground.exporters.writing import AlreadyThereError, Progress
from playground.pipeline.areas import Area, Place

_PARTS = ".unfinished"
# Blocks that may be under way at once: on each thread, and on any executor. Each takes 6 MB.
_A_THREAD, _ON_WORKERS = 2, 32


def write_area(
    area: Area,
    target: str,
    folder: Path,
    *,
    resume: bool,
    overwrite: bool,
    executor: Executor | None,
    progress: Progress | None,
) -> list[Path]:
    total = math.prod(area.counts)
    store = STORES[target](area, folder / _PARTS)
    paths = [folder / name for name in store.names()]
    if not overwrite and (there := [path.name for path in paths if path.exists()]):
        raise AlreadyThereError(
            f"{folder} already has {', '.join(there)}. Choose another folder, or replace the "
            "files with overwrite."
        )
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / f"{_PARTS}.lock").acquire(timeout=0)
    except Timeout:
        raise AlreadyThereError(f"Another export is writing to {folder}.") from None
    with lock:
        _prepare(store, target, resume, overwrite)
        wanted = [place for place in area.places() if not _mark(store, place).exists()]
        for done, (place, samples) in enumerate(
            _made(store, wanted, executor), total - len(wanted)
        ):
            store.put(place, samples)
            _mark(store, place).touch()
            if progress:
                progress(done + 1, total, "")
        store.finish()
        for path in paths:
            if path.is_dir():
                shutil.rmtree(path)
            (store.parts / path.name).replace(path)
        shutil.rmtree(store.parts)
    (folder / f"{_PARTS}.lock").unlink(missing_ok=True)
    return paths


def _mark(store: Store, place: Place) -> Path:
    """It is there once the block is wholly written."""
    return store.parts / f"{place[0]}-{place[1]}.done"


def _prepare(store: Store, target: str, resume: bool, overwrite: bool) -> None:
    """Keeps the parts of an earlier run only if they are of this very export."""
    area, note = store.area, store.parts / "export.json"
    job = json.dumps([target, str(area.rows), str(area.columns), area.attributes]).encode()
    if note.exists():
        if resume and note.read_bytes() == job:
            return
        if not overwrite:
            advice = (
                "It has another recipe, box, level or target."
                if resume
                else "Carry it on with resume."
            )
            raise AlreadyThereError(
                f"{store.parts.parent} has an unfinished export. {advice} "
                "Or start again with overwrite."
            )
    shutil.rmtree(store.parts, ignore_errors=True)
    store.parts.mkdir()
    store.begin()
    write_atomically(note, job)


def _made(
    store: Store, places: Iterable[Place], executor: Executor | None
) -> Iterator[tuple[Place, np.ndarray]]:
    """Workers send their blocks back, so they need not see the folder."""
    most = _ON_WORKERS if executor else _A_THREAD * thread_count()
    under_way: deque[tuple[Place, Future[np.ndarray]]] = deque()
    with nullcontext(executor) if executor else ThreadPoolExecutor(thread_count()) as pool:
        try:
            for place in places:
                under_way.append(
                    (place, pool.submit(Area.block, store.area, place, store.is_tiled))
                )
                if len(under_way) == most:
                    yield _oldest(under_way)
            while under_way:
                yield _oldest(under_way)
        finally:
            for _, future in under_way:
                future.cancel()


def _oldest(under_way: deque[tuple[Place, Future[np.ndarray]]]) -> tuple[Place, np.ndarray]:
    place, future = under_way.popleft()
    return place, future.result()
