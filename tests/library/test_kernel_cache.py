import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

SCRIPT = """
import playground as pg
from playground.core.compiling import compiled
print(pg.smooth([[0, 9, 0]], 1).sum(), compiled.started > 0)"""


def run(folder):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder)}
    return subprocess.check_output(
        [sys.executable, "-c", SCRIPT], env=environment, text=True
    ).split()


@pytest.mark.parametrize(("ending", "share"), [("nbi", 0), ("nbi", 0.5), ("nbc", 0.5)])
def test_a_damaged_file_costs_one_compile(ending, share, tmp_path):
    run(tmp_path)
    for path in tmp_path.rglob(f"*.{ending}"):
        os.truncate(path, int(share * path.stat().st_size))
    assert [run(tmp_path), run(tmp_path)] == [["9.0", "True"], ["9.0", "False"]]


def test_only_our_own_folders_that_are_long_unused_are_removed(tmp_path):
    old, recent, foreign = (
        tmp_path / name for name in ("core-" + "0" * 16, "core-" + "1" * 16, "core-dumps")
    )
    for folder in (old, recent, foreign):
        folder.mkdir()
    for folder in (old, foreign):
        os.utime(folder, (0, 0))
    run(tmp_path)
    assert [folder.exists() for folder in (old, recent, foreign)] == [False, True, True]
