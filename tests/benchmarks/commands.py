"""Commands from start to end, with their kernels compiled, beside the last release."""

from functools import partial
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

from tests.benchmarks.released import RELEASE, TODAY, python_in, released
from tests.benchmarks.timing import race, times_row

SCRIPTS = {
    "import playground": "3×",
    "import playground as pg; pg.generate().trees": "",
}
COMMANDS = {
    "--help": "3×",
    "measure hex-world --seed 41": "",
    "picture alpine --seed 41 --overwrite --out {folder}/map.png": "",
    "sweep --seeds 41:73 --metric terrain": "",
}


def finish(package, *arguments):
    assert python_in(package, *arguments, stdout=DEVNULL, stderr=DEVNULL).wait() == 0, arguments


def compare(job, arguments, target):
    sides = (partial(finish, package, *arguments) for package in (TODAY, released()))
    ours, theirs = race(*sides, rounds=3)
    times_row(job, ours, RELEASE, theirs, target)


def run():
    for script, target in SCRIPTS.items():
        compare(f"`{script}`", ["-c", script], target)
    with TemporaryDirectory() as folder:
        for command, target in COMMANDS.items():
            arguments = [word.format(folder=Path(folder)) for word in command.split()]
            job = f"`playground {command.partition(' --overwrite')[0]}`"
            compare(job, ["-m", "playground", *arguments], target)
