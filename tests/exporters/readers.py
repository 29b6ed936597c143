"""Exported files, read as each engine would, by readers that are not ours."""

import csv
import json
import os
import re
import shutil
import subprocess

import numpy as np
import OpenEXR
import png
import pytest
from PIL import Image


def needed(found, what):
    """Outside CI a missing tool skips the test."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return found


def program(name):
    return needed(shutil.which(name), f"{name} on PATH")


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    assert not re.search("(SCRIPT|SHADER) ERROR", done.stderr), done.stderr[:2000]
    return done.stdout


def godot4(folder, *arguments):
    """With no window. It must give no error and no warning."""
    command = program("godot4"), "--headless", *arguments
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=600)
    assert (done.returncode, done.stderr[:2000]) == (0, "")
    return done.stdout


def compile_all(folder, *options):
    sources = [path.name for path in folder.glob("*.cs")]
    run(folder, program("mcs"), "-warn:4", "-warnaserror", "-langversion:6", *options, *sources)


def gltf_issues(path):
    """What the Khronos validator finds."""
    script = """
        const bytes = new Uint8Array(require("fs").readFileSync(process.argv[1]))
        require("gltf-validator").validateBytes(bytes)
            .then(({issues}) => console.log(JSON.stringify(issues)))
    """
    result = subprocess.run([program("node"), "-e", script, path], capture_output=True, text=True)
    needed("Cannot find module" not in result.stderr, "npm's gltf-validator on NODE_PATH")
    return json.loads(result.stdout)


def files_in(folder):
    return {path for path in folder.rglob("*") if path.is_file()}


def read_png(path):
    width, height, rows, info = png.Reader(bytes=path.read_bytes()).read()
    return np.array(list(rows), int).reshape(height, width, info["planes"]).squeeze(), info[
        "bitdepth"
    ]


def manifest(folder):
    return json.loads((folder / "manifest.json").read_text())


def typed(folder, label):
    """The numbers that the instructions say to enter after a label."""
    text = " ".join((folder / "README.txt").read_text().split())
    return np.array(
        re.search(label + r" (-?[\d.]*\d(?:, -?[\d.]*\d)*)", text)[1].split(", "), float
    )


def objects(folder):
    rows = json.loads((folder / "objects.json").read_bytes())
    if (table := folder / "objects.csv").exists():
        assert [list(map(str, row.values())) for row in rows] == list(
            csv.reader(table.read_text("utf-8").splitlines())
        )[1:]
    return np.array([row["kind"] for row in rows]), np.array(
        [[row[name] for name in ("x", "y", "z", "rotation")] for row in rows], float
    )


def unity(folder, name="heights.raw"):
    side = int(typed(folder, "Resolution")[0])
    levels = np.fromfile(folder / name, "<u2").reshape(side, side)
    return typed(folder, "Position to")[1] + levels[::-1] / 65536 * typed(folder, "Terrain Size")[1]


def unreal(folder, name="heights.png"):
    levels, depth = read_png(folder / name)
    assert depth == 16
    return (typed(folder, "Location")[2] + (levels - 32768) / 128 * typed(folder, "Scale")[2]) / 100


def godot(folder, name="heights.exr"):
    with OpenEXR.File(str(folder / name)) as file:
        (pixels,) = (np.atleast_3d(each.pixels) for each in file.channels().values())
        assert pixels.dtype == np.float32
        assert (pixels == pixels[..., :1]).all()
        return pixels[..., 0].copy()


def data(folder, name="heights.png"):
    metres = np.array(Image.open((folder / name).with_suffix(".tif")))
    (low,), (high,) = typed(folder, "black is"), typed(folder, "white is")
    np.testing.assert_allclose(
        low + read_png(folder / name)[0] / 65535 * (high - low),
        metres,
        atol=(high - low) / 1e5 + 1e-4,
    )
    return metres


GROUND = {"unity": unity, "unreal": unreal, "godot": godot, "data": data}
"""Heights in metres, with the north first."""


def east_south_up(target, places, length):
    x, y, z = places[:, :3].T
    axes = {"unity": (x, length - z, y), "unreal": (x / 100, y / 100, z / 100), "godot": (x, z, y)}
    return np.column_stack(axes.get(target, (x, y, z)))
