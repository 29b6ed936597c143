import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest

import playground as pg
from playground.core.cache import forget_stages
from playground.core.lazy import cached_property
from playground.core.stages import stage
from playground.core.threads import BAND_SAMPLES, banded, in_parallel, together


def test_results_keep_their_order_even_when_nested():
    with pg.limit_threads(2):
        table = in_parallel(lambda row: in_parallel(lambda at: (row, at), range(9)), range(9))
    assert table == [[(row, at) for at in range(9)] for row in range(9)]


@pytest.mark.parametrize("failing", [0, 1])
def test_an_error_on_either_thread_reaches_the_caller(failing):
    both_running = threading.Barrier(2, timeout=60)

    def work(number):
        both_running.wait()
        return 1 / (number - failing)

    with pg.limit_threads(2), pytest.raises(ZeroDivisionError):
        in_parallel(work, range(2))


def test_no_work_goes_on_after_an_error():
    both_running, begun, ended = threading.Barrier(2, timeout=60), [], []

    def work(number):
        begun.append(number)
        both_running.wait()
        if threading.current_thread() is caller:
            raise KeyboardInterrupt
        time.sleep(0.2)
        ended.append(number)

    caller = threading.current_thread()
    with pg.limit_threads(2), pytest.raises(KeyboardInterrupt):
        in_parallel(work, range(9))
    assert (len(begun), len(ended)) == (2, 1)


def test_bands_give_what_the_whole_arrays_give():
    sizes = []

    def stencil(samples, cells, factor, *, table):
        sizes.append(samples.size)
        sums = samples[2:] + samples[:-2] + cells[1:] * factor
        return sums, table.take(sums % len(table))

    random = np.random.default_rng(0)
    samples, cells, table = (random.integers(99, size=each) for each in ((903, 500), (902, 500), 7))
    found = banded(stencil)(samples, cells, 3, table=table)
    assert max(sizes) < 1.1 * BAND_SAMPLES
    for ours, expected in zip(found, stencil(samples, cells, 3, table=table), strict=True):
        np.testing.assert_array_equal(ours, expected, strict=True)


def test_one_objects_property_does_not_wait_for_anothers():
    both_running = threading.Barrier(2, timeout=60)

    class Slow:
        @cached_property
        def place(self):
            return both_running.wait()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(lambda each: each.place, [Slow(), Slow()])) == [0, 1]


class Part:
    def __init__(self, size, memory=None):
        recipe = SimpleNamespace(size=size, memo={})
        self.context = SimpleNamespace(recipe=recipe, key=(), memory=memory)
        self.runs, self.second_run = 0, threading.Event()

    @stage("size")
    def kept(self):
        return np.zeros(self.context.recipe.size, np.uint8)

    @stage("size", keep=False)
    def passing(self):
        return np.zeros(self.context.recipe.size, np.uint8)

    @stage("size")
    def counted(self):
        self.runs += 1
        if self.runs > 1:
            self.second_run.set()
        return self.second_run.wait(0.2)


def test_two_threads_compute_a_drafts_stage_once():
    part = Part(1, memory={})
    with pg.limit_threads(2):
        together(lambda: part.counted, lambda: part.counted)
    assert part.runs == 1


@pytest.mark.parametrize(
    ("name", "size", "lasts"),
    [("kept", 10**7, True), ("passing", 10, True), ("passing", 10**7, False)],
)
def test_only_a_large_passing_result_goes_with_the_cache(name, size, lasts):
    part = Part(size)
    result = weakref.ref(getattr(part, name))
    assert result() is not None
    forget_stages()
    assert (result() is not None) == lasts
