"""Floors of caves, with their plans: beside plain Python, and in the exported C#."""

import subprocess
import tempfile
from pathlib import Path

import playground as pg
from tests import cave_twin
from tests.benchmarks.timing import race, times_row

FLOORS, ROOMS = 100, 20


def ours():
    for seed in range(FLOORS):
        pg.generate_dungeon(ROOMS, seed=seed, style="caves").plan()


def plain():
    for seed in range(FLOORS):
        cave_twin.floor(seed, ROOMS)


def run():
    with tempfile.TemporaryDirectory() as folder:
        world = pg.generate(pg.Recipe(dungeon={"rooms": ROOMS, "style": "caves"}))
        sources = [path for path in pg.export(world, "runtime", folder) if path.suffix == ".cs"]
        program, timed = f"{folder}/Timed.exe", Path(__file__).with_name("Timed.cs")
        subprocess.run(
            ["mcs", "-optimize", "-main:Timed", f"-out:{program}", timed, *sources], check=True
        )
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(["mono", program], **pipes) as mono:

            def in_mono():
                print(FLOORS, file=mono.stdin, flush=True)
                assert mono.stdout.readline()

            numba, python, sharp = race(ours, plain, in_mono, rounds=9)
    times_row(f"{FLOORS} floors of {ROOMS} caves, with plans", numba, "plain Python", python, "20×")
    times_row("The same in the exported C#, under Mono", sharp, "three times ours", 3 * numba, "1×")
