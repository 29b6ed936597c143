"""What one target's export consists of, and the files that most targets share."""

import math
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from playground.core.files import Content
from playground.core.images import encode_png
from playground.core.tables import csv_pieces, escape_formula, json_pieces
from playground.exporters.content.axes import Axes
from playground.exporters.content.features import features
from playground.exporters.content.field_masks import describe_field, field_mask
from playground.exporters.content.ground_layers import layer_names
from playground.exporters.content.landscape import Chunk, Landscape
from playground.exporters.content.object_table import COLUMNS, object_rows
from playground.generators.detail.masks import MASKS
from playground.recipe.rules.fields import FIELDS
from playground.recipe.sections.lists import file_names
from playground.world import World

Files = dict[str, Callable[[], Content | Iterator[bytes | float]]]
"""Each is made as it is written, on any thread, so that only a few are in memory. A slow one also
yields floats from 0 to 1, which report its progress. None may refer to its bundle, or the cycle
would keep the world in memory."""


@dataclass
class Bundle:
    landscape: Landscape
    axes: Axes
    files: Files = field(default_factory=dict)
    facts: dict[str, Any] = field(default_factory=dict)
    """For the manifest. One that is slow to find is a function, so that no file waits for it."""
    steps: list[str] = field(default_factory=list)
    """What to do in the engine."""
    notes: list[str] = field(default_factory=list)
    """What had to be left out."""

    def add_objects(self, as_csv: bool = True) -> None:
        rows = partial(object_rows, self.landscape, self.axes)
        if as_csv:
            self.files["objects.csv"] = lambda: csv_pieces(
                chain([COLUMNS], ((*map(escape_formula, row[:2]), *row[2:]) for row in rows()))
            )
        self.files |= {
            "objects.json": lambda: json_pieces(
                dict(zip(COLUMNS, row, strict=True)) for row in rows()
            ),
            "dungeons.json": partial(_dungeons, self.landscape, self.axes),
        }
        x, y, z = self.axes.directions
        self.steps.append(
            f"objects.json{' or .csv' * as_csv} lists what stands on the ground, in "
            f"{self.axes.unit} from {self.axes.origin}: x {x}, y {y} and z {z}. Rotation is "
            f"{self.axes.rotation}. To bed a model in a slope, turn it, tilt its top toward up_x, "
            "up_y and up_z, and lower it by sink. Its model names the variant that it has here."
        )

    def add_features(self) -> None:
        """Every target that holds the map has these."""
        world = self.landscape.world
        self.files |= {
            "features.json": partial(_features, self.landscape, self.axes),
            "walkable.png": lambda: encode_png(world.movement.passable * np.uint8(255)),
        }
        x, y, z = self.axes.directions
        self.steps.append(
            "features.json has the rivers, lakes, roads, crossings, bases, towns, fields, names "
            f"and all that was drawn, in {self.axes.unit} from {self.axes.origin}: x {x}, y {y} "
            f"and z {z}. walkable.png is white where units can go, with a pixel for each square of "
            f"{as_text(world.ground.spacing)} m and the north first."
        )
        if world.recipe.players.teams:
            self.steps.append("A start's variant is its team, counting from 1.")

    def add_splats(self, landscape: Landscape, chunk: Chunk) -> None:
        for number in range(math.ceil(len(layer_names(landscape.world.recipe)) / 4)):
            self.files[f"splat{number}{chunk.suffix}.png"] = partial(
                _splat, landscape, chunk, number
            )

    def add_masks(self, landscape: Landscape, chunk: Chunk) -> None:
        for name in ("water", "roads", *MASKS):
            self.files[f"{name}{chunk.suffix}.png"] = partial(_mask, landscape, chunk, name)

    def add_fields(self) -> None:
        meanings = "; ".join(f"{name}, {meaning}" for name, meaning in MASKS.items())
        self.steps.append(f"These masks for materials line up with the heights: {meanings}.")
        world = self.landscape.world
        names = [*FIELDS, *world.recipe.area_fields]
        files = {
            name: f"field_{safe}.png" for name, safe in zip(names, file_names(names), strict=True)
        }
        self.files |= {file: partial(field_mask, world, name) for name, file in files.items()}
        self.facts["fields"] = lambda: {
            name: {"file": file, **describe_field(world, name)} for name, file in files.items()
        }
        self.steps.append(
            "The field pictures are masks of the whole map, north first, with a pixel on each "
            f"corner and {as_text(world.ground.spacing)} m between pixels. manifest.json says what "
            "their levels mean."
        )

    def add_chunk(self, chunk: Chunk, file: str, **facts: Any) -> None:
        self.facts.setdefault("chunks", []).append(
            {"file": file, **self.landscape.describe(chunk), **facts}
        )


def instructions(steps: list[str]) -> bytes:
    """An export's README."""
    lines = (
        textwrap.fill(f"{number}. {step}", 96, subsequent_indent="   ", break_on_hyphens=False)
        for number, step in enumerate(steps, 1)
    )
    return ("\n\n".join(lines) + "\n").encode()


def sea_level(world: World) -> float:
    return world.recipe.water.sea_level * world.height_scale


def splat_channels(world: World) -> str:
    """Which channel of which splat map holds each layer."""
    channels = ("red", "green", "blue", "alpha")
    return ", ".join(
        f"{name} (splat{number // 4} {channels[number % 4]})"
        for number, name in enumerate(layer_names(world.recipe))
    )


def as_text(*numbers: float) -> str:
    """As a user would type them into an engine's dialog."""
    return ", ".join(f"{number:.7g}" for number in numbers)


def _features(landscape: Landscape, axes: Axes) -> Content:
    return json_pieces(features(landscape, axes))


def _dungeons(landscape: Landscape, axes: Axes) -> Content:
    world = landscape.world
    places = axes.place(
        world.entrances, landscape.elevation(world.entrances), world.recipe.extent[1]
    )
    return json_pieces(
        tuple(
            {"entrance": dict(zip("xyz", place, strict=True)), **dungeon.to_dict(iter)}
            for place, dungeon in zip(places.tolist(), world.dungeons, strict=True)
        )
    )


def _splat(landscape: Landscape, chunk: Chunk, number: int) -> bytes:
    return encode_png(landscape.layers.splat(number, chunk.cut))


def _mask(landscape: Landscape, chunk: Chunk, name: str) -> bytes:
    return encode_png(landscape.masks[name][chunk.cut])
