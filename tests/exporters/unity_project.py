"""A Unity project on disk, whose scripts run in Mono against a stand-in for Unity."""

import json
import shutil
import tarfile
from pathlib import Path

import numpy as np
from PIL import Image

from tests.exporters.readers import program, run


def add_map(project, export, place):
    """The stand-in decodes no PNG, so it gets bare pixels with the bottom row first."""
    shutil.copytree(export, folder := project / place, dirs_exist_ok=True)
    for path in (*folder.glob("splat*"), *folder.glob("roads*")):
        path.write_bytes(np.array(Image.open(path).convert("RGBA"))[::-1].tobytes())
    with tarfile.open(folder / "MapPlayground.unitypackage") as package:
        for guid in (each.name for each in package if each.isdir()):
            path = project / package.extractfile(f"{guid}/pathname").read().decode()
            meta = package.extractfile(f"{guid}/asset.meta").read()
            assert f"guid: {guid}\n".encode() in meta
            path.with_name(f"{path.name}.meta").write_bytes(meta)
            if b"folderAsset: yes" in meta:
                path.mkdir(exist_ok=True)
            else:
                path.write_bytes(package.extractfile(f"{guid}/asset").read())
    return folder


def use(project, *steps):
    """The steps are those of UnityUser.cs. Gives each level's objects by name, and the messages."""
    scripts = [*project.rglob("*.cs"), *Path(__file__).parent.glob("Unity*.cs")]
    options = "-warn:4", "-warnaserror", "-langversion:6", "-define:UNITY_EDITOR"
    run(project, program("mcs"), *options, "-out:u.exe", *scripts)
    found = json.loads(run(project, program("mono"), "u.exe", *steps))
    levels = {
        name.removeprefix("Map ").replace(" ", "/"): {each["name"]: each for each in parts}
        for name, parts in found["levels"].items()
    }
    return levels, found["said"]
