"""The files that the app hands to the browser."""

import re
from itertools import chain, islice

from playground.app.board import Board
from playground.app.jobs import Job
from playground.app.store import Store
from playground.core.cancelling import checkpoint
from playground.core.tables import csv_pieces, json_pieces
from playground.engines.axes import MAP
from playground.engines.data import heights_png
from playground.engines.exporting import plan, zipped
from playground.engines.landscape import Landscape
from playground.engines.objects import COLUMNS, object_rows
from playground.recipe.model import Recipe
from playground.world import World


def file_name(recipe: Recipe) -> str:
    """From the map's name, with nothing in it that could be a path or that a system refuses."""
    words = re.sub(r"[\W_]+", "-", recipe.name).strip("-")[:60]
    return f"{words or 'map'}-{recipe.seed}"


class Downloads:
    def __init__(self, store: Store, board: Board) -> None:
        self._store, self._board = store, board
        self.exporting = Job(board, "export")

    def save(self, what: str) -> None:
        """The recipe, or one layer."""
        world, entrance = World(self._store.recipe), self._store.focus.entrance
        Job(self._board, "message").start(lambda: self._save(world, what, entrance))

    def export(self, target: str, tile_size: int | None, across: int, down: int) -> None:
        world, board = World(self._store.recipe), self._board

        def report(done: int, count: int, name: str) -> None:
            checkpoint()
            board.show({"export": {"text": f"Writing {name}", "done": (done + 1) / (count + 1)}})

        def work() -> None:
            board.show({"export": {"text": "Building the map", "done": 0}})
            content = zipped(plan(world, target, tile_size, (across, down)), report)
            checkpoint()
            name = f"{file_name(world.recipe)}-{target}.zip"
            board.download(name, content)
            text = (
                f"{name} is ready ({len(content) / 1e6:,.1f} MB). Its README.txt says what to "
                "enter."
            )
            board.show({"export": {"text": text}})

        self.exporting.start(work)

    def _save(self, world: World, what: str, entrance: int) -> None:
        recipe = world.recipe
        landscape = Landscape(world, recipe.layout.tiling.samples(recipe.terrain.tile_size), 1, 1)
        if what == "recipe":
            ending, content = ".json", recipe.to_json().encode()
        elif what == "heights":
            ending, content = "-heights.png", heights_png(landscape, *landscape.chunks())
            text = "In this PNG black is {:,.2f} m and white is {:,.2f} m."
            self._board.say(text.format(*landscape.height_range), problem=False)
        elif what == "trees":
            trees = islice(object_rows(landscape, MAP), len(world.trees))
            ending, content = "-trees.csv", b"".join(csv_pieces(chain([COLUMNS], trees)))
        elif not world.dungeons:
            raise ValueError("This map has no dungeon. Raise Dungeons, under Entrances.")
        else:
            number = min(entrance, len(world.dungeons) - 1)
            place = dict(zip("xy", world.entrances[number].tolist(), strict=True))
            ending = f"-dungeon-{number + 1}.json"
            content = b"".join(
                json_pieces({"entrance": place, **world.dungeons[number].to_dict(iter)})
            )
        self._board.download(file_name(recipe) + ending, content)
