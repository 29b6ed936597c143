import gc
import os
import subprocess
import sys

import numba
import numpy as np
import pytest

import playground as pg
from playground.core.compiling import compiled, kernel
from playground.core.kernel_cache import cache_folder


def twice(number):
    return 2 * number


@pytest.fixture
def is_compiled(monkeypatch):
    """Runs a kernel as a new process would, which has nothing but the cache in this folder."""

    def run(folder):
        monkeypatch.setattr(numba.config, "CACHE_DIR", str(folder))
        cache_folder.cache_clear()
        before = compiled.started
        assert kernel(twice)(4) == 8
        return compiled.started > before

    yield run
    cache_folder.cache_clear()


@pytest.mark.slow
def test_a_new_process_compiles_nothing_again():
    pg.smooth([[0, 9, 0]], 1)
    script = """
import playground as pg
from playground.core.compiling import compiled
print(pg.smooth([[0, 9, 0]], 1).sum(), compiled.started)"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"9.0", b"0"]


@pytest.mark.parametrize(("ending", "share"), [("nbi", 0), ("nbi", 0.5), ("nbc", 0.5)])
def test_a_damaged_file_costs_one_compile(ending, share, is_compiled, tmp_path):
    is_compiled(tmp_path)
    for path in tmp_path.rglob(f"*.{ending}"):
        os.truncate(path, int(share * path.stat().st_size))
    assert [is_compiled(tmp_path), is_compiled(tmp_path)] == [True, False]


def test_a_new_kernel_can_call_one_that_came_from_the_cache(is_compiled, tmp_path):
    is_compiled(tmp_path)
    loaded, before = kernel(twice), compiled.started
    assert (loaded(4), compiled.started) == (8, before)
    assert kernel(lambda number: loaded(number) + 1)(4) == 9


def test_kernels_run_though_their_cache_cannot_be_written(is_compiled, tmp_path):
    (tmp_path / "file").touch()
    assert [is_compiled(tmp_path / "file" / "cache") for _ in range(2)] == [True, True]


def test_only_our_own_folders_that_are_long_unused_are_removed(is_compiled, tmp_path):
    # A kernel's cache is named after the folder of its source.
    old, recent, foreign = (tmp_path / f"core-{end}" for end in ("0" * 16, "1" * 16, "books"))
    for folder in (old, recent, foreign):
        folder.mkdir()
    for folder in (old, foreign):
        os.utime(folder, (0, 0))
    is_compiled(tmp_path)
    assert [folder.exists() for folder in (old, recent, foreign)] == [False, True, True]


@pytest.mark.slow
def test_processes_that_want_one_kernel_at_once_compile_it_once(tmp_path):
    script = """
import playground as pg
from playground.core.compiling import compiled
smooth = pg.smooth
print(flush=True), input(), smooth([[0, 9, 0]], 1), print(compiled.started)"""
    options = {"env": os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}, "bufsize": 0}
    options |= {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    pair = [subprocess.Popen([sys.executable, "-c", script], **options) for _ in range(2)]
    for process in pair:
        process.stdout.readline()
    for process in pair:
        process.stdin.write(b"\n")
    assert sorted(int(process.communicate()[0]) > 0 for process in pair) == [False, True]


def test_a_users_own_numba_functions_still_compile_as_usual(is_compiled, tmp_path):
    is_compiled(tmp_path)
    assert gc.isenabled()
    # A C callback has no Python wrapper, so our shortcuts would give it no machine code.
    assert numba.cfunc("int64(int64)")(twice).ctypes(3) == 6
    assert numba.njit(lambda count: max(np.ones(count).sum(), 2.0))(3) == 3
