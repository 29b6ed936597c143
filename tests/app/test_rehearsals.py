import os
import subprocess
import sys

import numba
import psutil
import pytest

from playground.app.rehearsals import start_helpers

pytestmark = pytest.mark.slow


@pytest.fixture
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    return tmp_path


def test_a_helper_fills_the_cache_and_is_then_not_needed(empty_cache):
    (helper,) = start_helpers(("sampler",), 4, when_idle=False)
    with helper:
        assert helper.wait() == 0
    assert start_helpers(("sampler",), 4, when_idle=False) == []
    script = """
import playground as pg
from playground.core.compiling import compiled
pg.poisson_disk(9, 9, 1, mask=[[1, 0.5]])
print(compiled.started)"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"0"]


@pytest.mark.skipif(sys.platform != "linux", reason="It asks Linux's scheduler.")
def test_an_idle_helper_gives_way_and_ends_when_its_server_is_killed(empty_cache):
    script = """
import time
from playground.app.rehearsals import LATER, start_helpers
helpers = start_helpers(LATER, 1, when_idle=True)
print(helpers[0].pid, flush=True)
time.sleep(600)"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as server:
        try:
            helper = psutil.Process(int(server.stdout.readline()))
            while os.sched_getscheduler(helper.pid) != os.SCHED_IDLE:
                assert helper.status() != psutil.STATUS_ZOMBIE
                psutil.wait_procs([helper], 0.05)
        finally:
            server.kill()
    while psutil.wait_procs([helper], 0.05)[1] and helper.status() != psutil.STATUS_ZOMBIE:
        pass
    assert not [*empty_cache.glob("marks-*/exports")]


@pytest.mark.compiles
def test_after_the_jobs_no_export_or_playtest_needs_another_kernel(tmp_path):
    script = """
import sys
import playground as pg
from playground.app.rehearsals import JOBS
from playground.core.dispatchers import Kernel
from playground.exporters.exporting import TARGETS
for job in JOBS.values():
    job()
load = Kernel.compile
Kernel.compile = lambda kernel, signature: (print(kernel.__name__), load(kernel, signature))[1]
world = pg.generate(pg.Recipe(seed=5))
pg.playtest(world, 2), pg.skirmish(world)
for target in TARGETS:
    pg.export(world, target, f'{sys.argv[1]}/{target}')"""
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True) == ""
