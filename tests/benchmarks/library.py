"""The library's whole jobs, beside the last release."""

import statistics
from contextlib import ExitStack
from subprocess import PIPE

from tests.benchmarks import jobs
from tests.benchmarks.released import RELEASE, TODAY, python_in, released
from tests.benchmarks.timing import row, times_row

TARGETS = {"The default": "2×", "128²": "2.5×", "256²": "2.5×", "players.": "2.5×", "gallery": "2×"}
# A process for a large map loads its kernels on this job, so that the large one is made only once.
WARM_UP = "The `planet` preset, with its table"


def ask(process, name, seed):
    print(name, seed, file=process.stdin, flush=True)
    return tuple(map(float, process.stdout.readline().split()))


def compare(name):
    """Each side has a new process, and they take turns at the same seeds."""
    is_large = "²" in name
    with ExitStack() as stack:
        sides = [
            stack.enter_context(python_in(each, jobs.__file__, stdin=PIPE, stdout=PIPE, text=True))
            for each in (TODAY, released())
        ]
        for side in sides:
            ask(side, WARM_UP if is_large else name, 40)
        seeds = [41] if is_large else range(41, 48)
        rounds = [[ask(side, name, seed) for side in sides] for seed in seeds]
    ours, theirs = (statistics.mean(each[side][0] for each in rounds) for side in (0, 1))
    target = next((value for key, value in TARGETS.items() if key in name), "")
    times_row(name, ours, RELEASE, theirs, target)
    if is_large:
        ours, theirs = (peak / 1e9 for _, peak in rounds[0])
        row("Its peak memory", f"{ours:.2f} GB", RELEASE, f"{theirs:.2f} GB", theirs / ours, "2×")


def run():
    for name in jobs.JOBS:
        compare(name)
