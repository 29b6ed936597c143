"""The last release, which today's code is timed beside."""

import io
import os
import subprocess
import sys
import tarfile
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

RELEASE = "e6a17e1"
TODAY = Path(__file__).parents[2]


@cache
def released():
    """A folder that holds its package. It is kept, so that its kernels stay compiled."""
    folder = user_cache_path("procgen-playground") / f"release-{RELEASE}"
    if not (folder / "playground").is_dir():
        archive = subprocess.check_output(["git", "archive", RELEASE, "playground"], cwd=TODAY)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
    return folder


def python_in(folder, *arguments, **options):
    """A Python process that imports the package in this folder."""
    environment = os.environ | {"PYTHONPATH": str(folder)}
    return subprocess.Popen([sys.executable, *arguments], cwd=folder, env=environment, **options)
