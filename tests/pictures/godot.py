"""Screenshots of the exports in Godot 4. Each is drawn large and reduced, which smooths edges."""

from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

from playground import Endless, export, generate, preset
from tests.exporters.readers import godot4, run
from tests.pictures.files import PICTURES, ROOT
from tests.pictures.three_d import STANCES

# In metres: the eyes' height on a map, and on endless land with their place, turn and tilt.
EYES, ON_THE_LAND = 1.7, (32_065, -30_930, 14, -10, -2)


def _in_a_window(project, size, script, *given):
    window = "--rendering-method", "gl_compatibility", "--resolution", size
    command = "godot4", *window, "--audio-driver", "Dummy", "-s", ROOT / "tests" / script
    godot4(project, "--import")
    run(project, "xvfb-run", "-a", "-s", "-screen 0 1920x1080x24", *command, "--", *map(str, given))


def _eyes_and_aim(world, stance):
    x, y, heading, tilt = map(float, stance.split(","))
    eyes = np.array([x, world.elevation(np.array([(x, y)]))[0] + EYES, y])
    heading, tilt = np.radians([heading, tilt])
    aim = eyes + np.array([np.sin(heading), np.tan(tilt), -np.cos(heading)])
    return (",".join(map(str, each)) for each in (eyes, aim))


def draw_maps_in_godot():
    sheet = Image.new("RGB", (1600, 900))
    for name in dict(STANCES):
        own = {at: stance for at, (each, stance) in enumerate(STANCES) if each == name}
        with TemporaryDirectory() as folder:
            export(world := generate(preset(name)), "godot", folder)
            Path(folder, "project.godot").write_text("config_version=5\n")
            shots = ((f"{at}.png", *_eyes_and_aim(world, own[at]), 15) for at in own)
            _in_a_window(folder, "1600x900", "exporters/shot.gd", "map.tscn", *chain(*shots))
            for at in own:
                shot = Image.open(Path(folder, f"{at}.png")).reduce(2)
                sheet.paste(shot, (at % 2 * 800, at // 2 * 450))
    sheet.save(PICTURES / "godot.jpg", quality=88)


def draw_endless_land_in_godot():
    with TemporaryDirectory() as folder:
        export(Endless(), "native", folder)
        project = Path(folder, "godot")
        _in_a_window(project, "1920x1080", "native/hosts/view.gd", "view.png", *ON_THE_LAND)
        shot = Image.open(project / "view.png").convert("RGB").reduce(2)
        shot.save(PICTURES / "endless-godot.jpg", quality=88)
