import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

import playground as pg
from playground.recipe.links import from_link
from tests.exporters.readers import needed

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


def test_the_map_shows_and_follows_a_typed_value(url, tmp_path):
    has_driver = Path(os.environ.get("NODE_PATH", ""), "puppeteer-core").exists()
    needed(FIREFOX and has_driver, "Firefox on PATH, and npm's puppeteer-core on NODE_PATH")
    script, picture = Path(__file__).with_name("firefox.js"), tmp_path / "map.png"
    seen = json.loads(subprocess.check_output(["node", script, FIREFOX, url, picture], timeout=240))
    assert seen["faults"] == []
    assert from_link(seen["link"]) == pg.Recipe(dungeon={"rooms": 23})
    shot = Image.open(picture).convert("RGB")
    side = min(shot.size)
    left, top = (np.array(shot.size) - side) // 2
    shown = np.array(shot.resize((32, 32), box=(left, top, left + side, top + side)), int)
    expected = np.array(Image.fromarray(pg.generate().picture(side)[..., :3]).resize((32, 32)))
    assert abs(shown - expected).mean() < 6
