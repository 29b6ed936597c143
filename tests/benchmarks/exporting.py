"""How long the exports take, how large they are, and how much memory the largest level takes."""

import json
import subprocess
import sys
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import playground as pg
from playground.exporters.exporting import TARGETS
from tests.benchmarks.released import RELEASE, TODAY, python_in, released
from tests.benchmarks.timing import race, row, times_row

# The peak in getrusage would start from this process's own.
LARGEST = """
import sys, playground as pg
pg.export(pg.generate(), "gltf", sys.argv[1], tile_size=256)
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
EXPORTER = """
import json, sys, playground as pg
from playground.core.cache import forget_stages
for line in sys.stdin:
    changes, target, folder = json.loads(line)
    forget_stages()
    pg.export(pg.generate(pg.Recipe().with_changes(changes)), target, folder)
    print("done", flush=True)
"""
MAPS = {
    "the default map": {},
    "6 × 5 tiles": {"layout": {"columns": 6, "rows": 5}},
    "48 × 40 wrapped hexes": {"layout": {"columns": 48, "rows": 40, "grid": "hex", "wrap": True}},
}
GOALS = {"html": "2×", "godot": "2×"}


def through_the_library(process, changes, target, folder):
    print(json.dumps([changes, target, mkdtemp(dir=folder)]), file=process.stdin, flush=True)
    assert process.stdout.readline() == "done\n"


def through_the_command(package, target, folder):
    arguments = "-m", "playground", "export", "--target", target, "--out", mkdtemp(dir=folder)
    assert python_in(package, *arguments, stdout=subprocess.DEVNULL).wait() == 0


def race_row(job, export, sides, goal, rounds):
    with TemporaryDirectory() as folder:
        ours, theirs = race(
            *(partial(export, side, folder=folder) for side in sides), rounds=rounds
        )
    times_row(job, ours, RELEASE, theirs, goal)


def library_rows(maps=tuple(MAPS), targets=tuple(TARGETS), rounds=3):
    """Each time includes generating the world."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        python_in(TODAY, "-c", EXPORTER, **pipes) as ours,
        python_in(released(), "-c", EXPORTER, **pipes) as theirs,
    ):
        for name, target in product(maps, targets):
            export = partial(through_the_library, changes=MAPS[name], target=target)
            goal = "" if MAPS[name] else GOALS.get(target, "")
            race_row(f"`pg.export` of {name}, as `{target}`", export, (ours, theirs), goal, rounds)


def command_rows(targets=tuple(GOALS), rounds=3):
    for target in targets:
        job, export = (
            f"`playground export --target {target}`",
            partial(through_the_command, target=target),
        )
        race_row(job, export, (TODAY, released()), GOALS[target], rounds)


def limit_row(job, ours, limit, unit):
    row(job, f"{ours:,.3g} {unit}", "the limit", f"{limit:,g} {unit}", limit / ours, "1×")


def run():
    library_rows()
    command_rows()
    limit_rows()


def limit_rows():
    with TemporaryDirectory() as name:
        level, page = (
            pg.export(pg.generate(), each, Path(name, each))[0] for each in ("gltf", "html")
        )
        limit_row("The default map as glTF", level.stat().st_size / 1e6, 20, "MB")
        limit_row("The default map as a page", page.stat().st_size / 1e6, 8, "MB")
        peak = subprocess.check_output([sys.executable, "-c", LARGEST, Path(name, "large")])
        limit_row(
            "The whole process's peak, for a glTF of 4097²", int(peak) * 1024 / 1e9, 1.5, "GB"
        )
