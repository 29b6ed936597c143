"""The README's command must find a wheel of everything, on each machine that the README names."""

import subprocess
import sys
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.requirements import Requirement
from packaging.utils import parse_wheel_filename

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
NEEDED = list(map(Requirement, PROJECT["project"]["dependencies"]))


class Machine(NamedTuple):
    system: str
    processor: str
    release: str
    platforms: list[str]

    def markers(self, minor):
        return {
            "os_name": "nt" if self.system == "Windows" else "posix",
            "sys_platform": self.system.lower().replace("windows", "win32"),
            "platform_system": self.system,
            "platform_machine": self.processor,
            "platform_release": self.release,
            "python_version": f"3.{minor}",
            "python_full_version": f"3.{minor}.5",
        }

    def wheel_tags(self, minor):
        return {
            *tags.cpython_tags((3, minor), [f"cp3{minor}"], self.platforms),
            *tags.compatible_tags((3, minor), f"cp3{minor}", self.platforms),
        }


def linux(processor):
    ages = ["2014", *(f"_2_{glibc}" for glibc in range(5, 29))]
    platforms = [f"manylinux{age}_{processor}" for age in ages]
    return Machine("Linux", processor, "6.8.0-45-generic", platforms)


def mac(processor, version):
    platforms = list(tags.mac_platforms((version, 0), processor))
    return Machine("Darwin", processor, f"{version + 9}.6.0", platforms)


# Each with the first and last Python 3 for which Numba and rasterio have any wheel there.
MACHINES = {
    "Windows": (Machine("Windows", "AMD64", "10", ["win_amd64"]), 11, 14),
    "Windows on Arm": (Machine("Windows", "ARM64", "11", ["win_arm64"]), 12, 14),
    "Linux": (linux("x86_64"), 11, 14),
    "Linux on Arm": (linux("aarch64"), 11, 14),
    **{f"Intel, macOS {each}": (mac("x86_64", each), 11, 13) for each in (13, 14, 15)},
    "Apple silicon, macOS 13": (mac("arm64", 13), 11, 13),
    **{f"Apple silicon, macOS {each}": (mac("arm64", each), 11, 14) for each in (14, 15)},
}


@cache
def newest(requirements):
    """For each Python, the newest releases and their files: pip takes those, wheels or not."""
    options = ["--universal", "--python-version", "3.11", "--format", "pylock.toml"]
    result = subprocess.run(
        [sys.executable, "-m", "uv", "pip", "compile", "-", *options],
        input=requirements,
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    return tomllib.loads(result.stdout)["packages"]


def tags_of(package):
    names = (each.get("url") or each["path"] for each in package.get("wheels", ()))
    return {tag for name in names for tag in parse_wheel_filename(Path(unquote(name)).name)[3]}


def by_pip(needed, machine, minor):
    # Our markers are applied first, so that no other machine's limits sway the choice.
    markers = machine.markers(minor)
    own = [each for each in needed if not each.marker or each.marker.evaluate(markers)]
    return newest("\n".join(f"{each.name}{each.specifier}" for each in own))


def without_wheels(packages, machine, minor):
    markers, usable = machine.markers(minor), machine.wheel_tags(minor)
    own = [
        each
        for each in packages
        if "marker" not in each or Marker(each["marker"]).evaluate(markers)
    ]
    assert "numba" in [each["name"] for each in own]
    return {each["name"]: each["version"] for each in own if not usable & tags_of(each)}


@pytest.mark.parametrize("name", MACHINES)
def test_pip_and_uv_find_a_wheel_of_everything(name):
    machine, first, last = MACHINES[name]
    by_uv = newest("\n".join(map(str, NEEDED)))
    for minor in range(first, last + 1):
        assert without_wheels(by_pip(NEEDED, machine, minor), machine, minor) == {}, minor
        assert without_wheels(by_uv, machine, minor) == {}, minor


def test_without_its_limits_an_intel_mac_would_have_to_compile():
    unlimited, machine = [each for each in NEEDED if not each.marker], mac("x86_64", 13)
    lacking = without_wheels(by_pip(unlimited, machine, 12), machine, 12)
    assert {"numba", "rasterio"} <= lacking.keys()
