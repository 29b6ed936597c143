import json
import math
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import playground as pg
from playground.core.cache import forget_stages
from playground.generators.terrain.ground import degrees_of
from tests.digests import all_digests

ROOT = Path(__file__).parent.parent
GOLDEN = json.loads((ROOT / "tests" / "golden.json").read_text())


def run_python(*arguments, **environment):
    result = subprocess.run(
        [sys.executable, *arguments],
        cwd=ROOT,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.both_panels
def test_bytes_are_golden():
    forget_stages()
    with pg.limit_threads(2):
        assert all_digests() == GOLDEN


@pytest.mark.slow
def test_bytes_are_golden_for_concurrent_callers():
    forget_stages()
    presets = "default", "hex-world", "crossing", "descent", "classic-basin"
    with ThreadPoolExecutor(4) as pool:
        for digests in pool.map(all_digests, [presets] * 4):
            assert digests.items() <= GOLDEN.items()


@pytest.mark.slow
@pytest.mark.compiles
def test_bytes_are_golden_on_one_thread_of_a_new_process_compiled_for_another_processor():
    output = run_python("-m", "tests.digests", NUMBA_CPU_NAME="generic", NUMBA_OPT="1")
    assert json.loads(output) == GOLDEN


def test_slopes_are_correctly_rounded_since_rules_compare_them():
    gradients = 3 * np.random.default_rng(0).random(2000, np.float32)
    exact = np.float32([math.degrees(math.atan(each)) for each in gradients.tolist()])
    assert degrees_of(gradients).tobytes() == exact.tobytes()


def test_the_library_does_not_import_the_app():
    script = "import sys, playground as pg; pg.generate().picture(); print(*sys.modules)"
    assert not {"panel", "bokeh", "holoviews", "pandas"} & set(run_python("-c", script).split())


def test_importing_and_asking_for_help_load_no_heavy_library():
    script = """
import sys, playground
from playground.cli.commands import commands
commands("--help", result_action="return_value")
print(*sys.modules)"""
    words = set(run_python("-c", script).split())
    assert "gallery" in words
    assert not {"numba", "numpy", "pydantic"} & words
