"""A user who does anything that the page offers, at random, and never waits for the picture."""

import json
import random
import threading

import numpy as np

import playground as pg
from playground.app.shell.descriptions import descriptions
from playground.app.shell.screen import Screen
from playground.app.shell.slots import Slots
from playground.app.state.choices import ANALYSES, PAINTS
from playground.app.state.connection import Connection
from playground.app.state.frame import Camera
from playground.app.state.store import REROLLS
from playground.recipe.links import to_fragment
from playground.render.styles import STYLES

SIZES = dict.fromkeys(("heightmap", "scatter", "dungeon"), (96, 96))
SMALL = pg.Recipe(
    layout={"columns": 8, "rows": 8},
    terrain={"tile_size": 32},
    towns={"count": 2, "radius": 30},
    skirmish={"days": 1, "units": 4, "matches": 2},
)
_VOLCANO = {"kind": "volcano", "at": [3, 3], "radius": 90, "height": 40}
_SHRINE = {"name": "shrine", "most": 1, "prefer": "highest height", "where": ["reachable"]}
_CAMP = {"name": "camp", "most": 5, "where": ["40 < to.shrine < 120"]}
MAPS = {
    "plain": {},
    "wrapped hexes": {"layout": {"grid": "hex", "wrap": True, "pattern": "plates", "columns": 12}},
    "three copies": {
        "layout.symmetry": "rotational-3",
        "players.count": 3,
        "landforms": [_VOLCANO],
    },
    "relations": {"layout.symmetry": "mirror", "props": [_SHRINE, _CAMP], "dungeon.floors": 2},
    "arena": {
        "layout": {"symmetry": "rotational", "columns": 16, "rows": 16},
        "terrain.tile_size": 16,
        "arena.style": "ladder",
    },
    "endless": {"terrain.method": "endless", "terrain.tile_size": 16},
    "imported": {
        "terrain.method": "imported",
        "heightmap.data": pg.import_heightmap(pg.diamond_square(33)).heightmap.data,
    },
}
# Larger values of these would only make the test slow.
_SLOW = "terrain.tile_size", "terrain.base_size", "layout.columns", "layout.rows", "skirmish."


def small_map(name):
    return SMALL.with_changes(MAPS[name])


class RandomUser:
    """It keeps what a page would: the last of each layer, the controls' state and the address."""

    def __init__(self, store, seed, on_edit=lambda: None):
        self.store, self.dice = store, random.Random(seed)
        self.layers, self.link, self.state, self.done = {}, "", {}, []
        self.camera, self._serial, self._finished = Camera(SIZES), 0, 0
        self._news = threading.Condition()
        connection = Connection(self, owns_page=True)
        self._screen = Screen(self.store, connection, Slots(), on_edit, lambda _tag: None)
        self._aim(None, afresh=True)
        self.wait()

    def deliver(self, message):
        with self._news:
            self.layers |= message.get("layers", {})
            if message["kind"] == "address":
                self.link = message["link"]
            if message["kind"] == "state":
                self.state = json.loads(message["json"])
            if message["kind"] == "frame" and message["is_last"]:
                self._finished = message["serial"]
            self._news.notify_all()
        if message["kind"] == "frame":
            self._screen.receive("shown")

    def schedule(self, callback):
        callback()

    def send(self, kind, **content):
        self._serial += 1
        self.done.append((kind, content))
        self._screen.receive(kind, serial=self._serial, **content)
        self.store.submit(int).result()

    def set(self, name, value, final=True):
        self.send("set", name=name, value=value, final=final)

    def wait(self):
        with self._news:
            assert self._news.wait_for(lambda: self._finished == self._serial, 300), self.done

    def undo_all(self):
        while self.store.can_undo:
            self.send("undo")

    def close(self):
        self._screen.close()

    def act(self):
        edits = self.slide, self.slide, self.choose, self.edit_list, self.paint, self.draw
        others = self.move, self.place, self.travel_in_time, self.look, self.zoom, self.open_link
        self.dice.choices((*edits, *others), [2] * len(edits) + [2, 1, 2, 3, 1, 0.3])[0]()

    def slide(self):
        control = self._control("slider")
        (low, high), step = control["ends"], control["step"]
        value = self.state["values"][control["name"]]
        for is_last in (False, False, True):
            shift = round(self.dice.uniform(-0.15, 0.15) * (high - low) / step) * step
            value = round(min(max(value + shift, low), high), 6)
            self.set(control["name"], value, is_last)

    def choose(self):
        control = self._control("choice", "switch")
        options = [value for value, _ in control["options"]] or [False, True]
        self.set(control["name"], self.dice.choice(options))

    def edit_list(self):
        path = self.dice.choice(["landforms", self._control("list")["name"]])
        if (keys := self.state["keys"][path]) and self.dice.random() < 0.5:
            action = self.dice.choice(["copy", "up", "down", "remove"])
            self.send("list", path=path, action=action, item=self.dice.choice(keys))
        elif path != "features":
            self.send("list", path=path, action="add", of_kind=self._option("landforms"))

    def paint(self):
        self._take("paint")
        self.set("paint", self.dice.choice([self._option("paint"), self.dice.choice([*PAINTS])]))
        self._drag("paint", self._spot(), self._spot())

    def draw(self):
        self._take("edit")
        self.set("drawn", self._option("drawn"))
        for _ in range(3):
            self._drag("edit", at := self._spot(), at)
        if self.dice.random() < 0.8:
            self.send("edit", points=[], first=True, final=True)

    def move(self):
        self._take("edit")
        self.set("edit", self.dice.choice(["move", "move", "delete"]))
        self.wait()
        self._drag("edit", self._marked("edit-handles"), self._spot())

    def place(self):
        self.set("tab", "analyse")
        self.set("analysis", self.dice.choice([*ANALYSES]))
        self.wait()
        self._drag("marker", self._marked("markers"), self._spot(), repeated=False)

    def travel_in_time(self):
        for kind in self.dice.choice(
            [["undo"], ["undo"] * 3, ["undo", "undo", "redo"], ["reroll"]]
        ):
            self.send(kind, **{"layer": self.dice.choice([*REROLLS])} if kind == "reroll" else {})

    def look(self):
        name = self.dice.choice(["view", "tab", "grid", "names", "comparing", "in_3d", "as_plan"])
        options = {"view": ["ground", self.dice.choice([*STYLES])], "tab": ["map", "analyse"]}
        self.set(name, self.dice.choice(options.get(name, [False, True])))

    def zoom(self):
        x, y = self._spot()
        self._aim(self.dice.choice([None, (x - 99, y - 99, x + 99, y + 99)]))

    def open_link(self):
        self.send("link", link=to_fragment(small_map(self.dice.choice([*MAPS]))), first=False)

    def _aim(self, box, afresh=False):
        self.camera = Camera(SIZES, box=box)
        self.send("camera", sizes=SIZES, density=1, box=box, paper=[255] * 3, afresh=afresh)

    def _control(self, *kinds):
        """One that is shown: in the sidebar, or in the form of a list's item."""
        values, hidden, controls = self.state["values"], self.state["hidden"], []
        for each in descriptions():
            controls.append(each)
            for place, item in enumerate(values[each["name"]] if each["kind"] == "list" else ()):
                form = self.state["forms"][item[2]] if each["adds"] == "by kind" else each["item"]
                controls += [
                    own | {"name": own["name"].replace(".0.", f".{place}."), "in_recipe": True}
                    for own in form
                    if self.dice.random() < 1 / len(values[each["name"]])
                ]
        shown = [
            each
            for each in controls
            if each["kind"] in kinds and each["in_recipe"] and each["name"] in values
            if each["name"] not in hidden and not each["name"].startswith(_SLOW)
        ]
        # Most controls are of small things, so those of the first screen get half the turns.
        first = [each for each in shown if not each["folds"]]
        return self.dice.choice(self.dice.choice([shown, first or shown]))

    def _option(self, name):
        return self.dice.choice(self.state["options"][name])[0]

    def _take(self, tool):
        for name, value in {"tab": "map", "in_3d": False, "tool": tool}.items():
            self.set(name, value)

    def _spot(self):
        return tuple(self.dice.uniform(-0.05, 1.05) * side for side in self.store.recipe.extent)

    def _marked(self, layer):
        spots = np.column_stack([self.layers[layer][axis] for axis in "xy"]).tolist()
        return tuple(self.dice.choice(spots or [self._spot()]))

    def _drag(self, kind, start, end, **more):
        self.send(kind, points=[start], first=True, final=False, **more)
        self.send(kind, points=[start, end], first=False, final=True, **more)
