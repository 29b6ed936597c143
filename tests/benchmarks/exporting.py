"""How large the exports are, and how much memory the largest level takes."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import playground as pg
from tests.benchmarks.timing import row
from tests.exporters.test_gltf import Scene

LARGEST = """
import resource, sys, playground as pg
pg.export(pg.generate(), "gltf", sys.argv[1], tile_size=256)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def limit_row(job, ours, limit, unit):
    row(job, f"{ours:,.3g} {unit}", "the limit", f"{limit:,g} {unit}", limit / ours, "1×")


def run():
    with TemporaryDirectory() as name:
        level, page = (
            pg.export(pg.generate(), each, Path(name, each))[0] for each in ("gltf", "html")
        )
        limit_row("The default map as glTF", level.stat().st_size / 1e6, 15, "MB")
        calls = sum("mesh" in node for node in Scene(level).tree["nodes"])
        limit_row("Its draw calls", calls, 300, "meshes")
        limit_row("The default map as a page", page.stat().st_size / 1e6, 6, "MB")
        peak = subprocess.check_output([sys.executable, "-c", LARGEST, Path(name, "large")])
        limit_row(
            "The whole process's peak, for a glTF of 4097²", int(peak) * 1024 / 1e9, 1.5, "GB"
        )
