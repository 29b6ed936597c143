"""Small pictures of many maps."""

import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from playground.core import checks
from playground.core.arrays import Picture
from playground.core.files import write_atomically
from playground.core.images import INK, encode_png
from playground.core.progress import Wait
from playground.core.text import tr
from playground.core.threads import in_parallel, limit_threads
from playground.explore.cases import Axes, Cases
from playground.explore.catalogue import METRICS, NO_DUNGEON
from playground.generators.dungeon.generation import build_dungeon
from playground.generators.terrain.noise import WORKING_SIZE
from playground.recipe.errors import RecipeError
from playground.recipe.labels import item_label
from playground.recipe.model import Recipe, as_recipe, parameter_at
from playground.recipe.reshaping import Reshape
from playground.recipe.sections.arena import has_arena
from playground.render.players import player_colours
from playground.world import World

Subject = Literal["map", "dungeon"]
MAX_THUMBNAILS = 400
_SIZE, _GAP, _LINE = 160, 8, 14


def thumbnail(recipe: Recipe, subject: Subject = "map", size: int = _SIZE) -> Picture:
    if subject == "dungeon":
        if not recipe.dungeon_count:
            raise RecipeError(tr(NO_DUNGEON))
        return build_dungeon(recipe.dungeon, recipe.seed, 0).picture(size)
    # Gullies would not show, nor would props that are narrower than a pixel.
    changes: dict[str, Any] = {"terrain.tile_size": WORKING_SIZE}
    if all(max(prop.min_size, prop.max_size) < max(recipe.extent) / size for prop in recipe.props):
        changes["props"] = []
    world = World(recipe.with_changes(changes), {})
    return _with_mains(world, world.picture(size)) if has_arena(recipe) else world.picture(size)


def _with_mains(world: World, picture: Picture) -> Picture:
    """A disc of each player's colour on its main base."""
    image, size = Image.fromarray(picture).copy(), max(picture.shape)
    starts = world.starts * size / max(world.recipe.extent)
    for start, colour in zip(starts.tolist(), player_colours(world.teams), strict=True):
        ImageDraw.Draw(image).circle(start, size / 45, colour, "white", max(size // 160, 1))
    return np.asarray(image)


def caption(changes: Mapping[str, Any]) -> list[str]:
    return [_captioned(path, value) for path, value in changes.items()]


def _captioned(path: str, value: object) -> str:
    """Caption a parameter or a metric. Names of the user's props and biomes are not translated."""
    if member := parameter_at(path):
        shown = member.label_of(value) if member.choices else format_value(value)
        return f"{member.title.lower()} {shown}"
    group, _, own = path.rpartition(".")
    name = METRICS[path].label if path in METRICS else item_label(group, own)
    return f"{name} {format_value(value)}"


def format_value(value: object) -> str:
    if isinstance(value, bool):
        return tr("on") if value else tr("off")
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"
    return str(value)


def gallery_cases(
    recipe: Recipe, seeds: Iterable[int] | None, axes: Axes | None
) -> tuple[Cases, int | None]:
    """The maps of a gallery, and its columns if there are axes: the last one's values."""
    cases = Cases.of(recipe, range(24) if seeds is None and not axes else seeds, axes)
    if len(cases) > MAX_THUMBNAILS:
        raise ValueError(
            tr(
                "This gallery has {count:,} maps, but the limit is {limit}.",
                count=len(cases),
                limit=MAX_THUMBNAILS,
            )
        )
    return cases, len({repr(each[cases.paths[-1]]) for each in cases.variations}) if axes else None


@dataclass(frozen=True, eq=False)
class Gallery:
    """Shows as a picture in a notebook."""

    picture: Picture

    def save(self, path: str | PathLike[str]) -> None:
        write_atomically(Path(path), self._repr_png_())

    def _repr_png_(self) -> bytes:
        return encode_png(self.picture)


def gallery(
    recipe: Recipe,
    seeds: Iterable[int] | None = None,
    axes: Axes | None = None,
    subject: Subject = "map",
    *,
    reshape: Reshape | None = None,
) -> Gallery:
    """A sheet of captioned thumbnails: 24 seeds, those given, or a grid over the axes' values."""
    if subject not in ("map", "dungeon"):
        raise checks.refusal("subject", subject, "'map' or 'dungeon'")
    cases, columns = gallery_cases(as_recipe(recipe, reshape), seeds, axes)
    maps = [cases.changes(number) for number in range(len(cases))]
    return contact_sheet(cases.recipe, maps, subject, columns or 6)


def contact_sheet(
    recipe: Recipe, maps: list[dict[str, Any]], subject: Subject, columns: int, size: int = _SIZE
) -> Gallery:
    """Each map is the recipe with some changes."""
    columns, font = max(min(columns, len(maps)), 1), ImageFont.load_default(11)
    across, down = size + _GAP, size + _GAP + _LINE * max(map(len, maps), default=0)
    sheet = Image.new(
        "RGBA", (columns * across + _GAP, -(-len(maps) // columns) * down + _GAP), "white"
    )
    drawing = ImageDraw.Draw(sheet)

    wait, counter = Wait("Drawing", "maps"), count(1)

    def drawn(changes: dict[str, Any]) -> Picture | RecipeError:
        try:
            with limit_threads(1):
                return thumbnail(recipe.with_changes(changes), subject, size)
        except RecipeError as error:
            return error
        finally:
            wait(next(counter), len(maps))

    with wait:
        results = in_parallel(drawn, maps)
    for number, (changes, result) in enumerate(zip(maps, results, strict=True)):
        left, top = _GAP + number % columns * across, _GAP + number // columns * down
        if isinstance(result, RecipeError):
            drawing.text((left, top), textwrap.fill(str(result), 28, max_lines=10), "#b3261e", font)
        else:
            picture = Image.fromarray(result)
            picture.thumbnail((size, size))
            sheet.alpha_composite(
                picture, (left + (size - picture.width) // 2, top + size - picture.height)
            )
        drawing.text((left, top + size + 1), "\n".join(caption(changes)), INK, font)
    return Gallery(np.asarray(sheet))
