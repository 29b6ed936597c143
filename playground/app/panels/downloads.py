"""The files that the app hands to the browser. They are in English, whatever the page is in."""

import re
from dataclasses import replace
from functools import partial
from itertools import chain

from playground.app.state.connection import Connection
from playground.app.state.frame import Camera, Frame
from playground.app.state.jobs import Job
from playground.app.state.memo import Memo
from playground.app.state.store import Store
from playground.app.views.snapshot import Form, flat_picture, solid_picture
from playground.core.cancelling import checkpoint
from playground.core.images import decode_picture, encode_png
from playground.core.tables import csv_pieces, json_pieces
from playground.core.text import ENGLISH, tr, use_language
from playground.exporters.content.axes import MAP
from playground.exporters.content.landscape import Landscape
from playground.exporters.content.object_table import COLUMNS, object_rows
from playground.exporters.exporting import TARGETS, plan
from playground.exporters.native.bundles import land_plan
from playground.exporters.targets.data import heights_png, tiles_csv
from playground.exporters.targets.web_page import PAGE_FILE
from playground.exporters.writing import Plan, one_file, zipped
from playground.pipeline.chunks import ChunkMaker
from playground.recipe.model import Recipe
from playground.recipe.reshaping import reshape_note
from playground.scene.kinds import TREES
from playground.world import World


def file_name(recipe: Recipe) -> str:
    """From the map's name, with nothing in it that could be a path or that a system refuses."""
    words = re.sub(r"[\W_]+", "-", recipe.name).strip("-")[:60]
    return f"{words or 'map'}-{recipe.seed}"


class Downloads:
    def __init__(self, store: Store, connection: Connection) -> None:
        self._store, self._connection = store, connection
        self.exporting, self.picturing = Job(connection, "export"), Job(connection, "picture")

    def picture(self, frame: Frame, form: Form, drawn: bytes, names: list[Form]) -> None:
        """Download a picture. `drawn` is the 3D view as a PNG, or empty for the flat map."""
        connection, frame = self._connection, replace(frame, memo=Memo())

        def work() -> None:
            connection.show({"picture": {"text": tr("Drawing the picture"), "done": 0}})
            if drawn:
                picture = solid_picture(frame, form, decode_picture(drawn), names)
            else:
                picture = flat_picture(frame, form)
            name, content = f"{file_name(frame.recipe)}.png", encode_png(picture)
            checkpoint()
            connection.download(name, content)
            rows, columns, _ = picture.shape
            text = tr(
                "{name} is ready ({columns} × {rows}).", name=name, columns=columns, rows=rows
            )
            connection.show({"picture": {"text": text}})

        self.picturing.start(work)

    def save(self, what: str, shown: Frame | None) -> None:
        """Download the recipe, or one layer."""
        store = self._store
        frame = shown or Frame(store.recipe, store.view_state, Camera(), False)
        Job(self._connection, "message").start(
            lambda: self._save(replace(frame, memo=Memo()), what)
        )

    def export(self, form: Form, shown: Frame | None) -> None:
        target, connection = form["target"], self._connection
        world = World(shown.recipe_here if shown else self._store.recipe)

        def planned() -> Plan:
            if world.recipe.is_endless:
                return land_plan(ChunkMaker(world.recipe), target)
            # Only the target's own options are passed on. The dialog hides the rest.
            given: Form = form | {"chunks": (form["across"], form["down"])}
            return plan(world, target, **{name: given[name] for name in TARGETS[target].options})

        def report(done: float, count: int, name: str) -> None:
            checkpoint()
            with use_language(connection.language):
                text = tr("Writing {name}", name=name)
            connection.show({"export": {"text": text, "done": (done + 1) / (count + 1)}})

        def work() -> None:
            connection.show({"export": {"text": tr("Building the map"), "done": 0}})
            files, name = planned(), file_name(world.recipe)
            if target == "html":
                name, make = f"{name}.html", partial(one_file, files, PAGE_FILE)
                advice = tr("It opens in any browser, with no network.")
            else:
                name, make = f"{name}-{target}.zip", partial(zipped, files)
                advice = tr("Its README.txt has the steps.")
            with use_language(ENGLISH):
                content = make(report)
            checkpoint()
            connection.download(name, content)
            size = max(len(content) / 1e6, 0.1)
            text = " ".join([tr("{name} is ready ({size:,.1f} MB).", name=name, size=size), advice])
            connection.show({"export": {"text": _with_reshape_note(text, world)}})

        self.exporting.start(work)

    def _save(self, frame: Frame, what: str) -> None:
        world, recipe = World(frame.recipe), frame.recipe
        landscape = Landscape(world, recipe.layout.tiling.samples(recipe.terrain.tile_size), 1, 1)
        text = ""
        if what == "recipe":
            ending, content = ".json", frame.recipe_here.to_json().encode()
        elif what == "heights":
            ending, content = "-heights.png", heights_png(landscape, *landscape.chunks())
            low, high = landscape.height_range
            text = tr(
                "In this PNG black is {low:,.2f} m and white is {high:,.2f} m.", low=low, high=high
            )
        elif what == "tiles":
            ending, content = "-tiles.csv", b"".join(tiles_csv(world))
        elif what == "trees":
            trees = object_rows(landscape, MAP, [TREES])
            ending, content = "-trees.csv", b"".join(csv_pieces(chain([COLUMNS], trees)))
        else:
            ending, content = _dungeon_file(frame, what)
        self._connection.download(file_name(recipe) + ending, content)
        if text := _with_reshape_note(text, world):
            self._connection.say(text, problem=False)


def _dungeon_file(frame: Frame, what: str) -> tuple[str, bytes]:
    """The ending and content of the dungeon shown as JSON, or of its floor as "svg" or "png"."""
    if not frame.recipe.dungeon_count:
        raise ValueError(tr("This map has no dungeon. Raise Dungeons, under Entrances."))
    dungeon, (point, number) = frame.dungeon, frame.entrance
    name = f"-dungeon-{number}"
    if what == "dungeon":
        place = None if point is None else dict(zip("xy", point.tolist(), strict=True))
        return f"{name}.json", b"".join(json_pieces({"entrance": place, **dungeon.to_dict(iter)}))
    floor = dungeon.floors[frame.floor_number]
    with use_language(ENGLISH):
        handout, name = floor.handout(frame.recipe.name), f"{name}-floor-{floor.floor + 1}"
    return (
        (f"{name}.png", handout.png()) if what == "png" else (f"{name}.svg", handout.svg.encode())
    )


def _with_reshape_note(text: str, world: World) -> str:
    return f"{text} {reshape_note(world.recipe.reshape)}".strip()
