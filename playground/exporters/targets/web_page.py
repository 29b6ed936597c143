"""One HTML file that shows the map with no server, and holds its recipe."""

import base64
import json
from collections.abc import Callable, Generator, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from itertools import count
from typing import Any

import numpy as np

from playground import web
from playground.core.arrays import Field, Packed, Picture
from playground.core.images import encode_webp
from playground.core.lazy import cached_property
from playground.core.pixels import unpacked
from playground.exporters.bundle import Bundle
from playground.exporters.content.axes import MAP
from playground.exporters.content.landscape import Landscape
from playground.exporters.formats.packing import packed
from playground.exporters.targets.web_scene import (
    packed_floor,
    packed_land,
    packed_maps,
    packed_materials,
    packed_models,
)
from playground.exporters.workers import results_of
from playground.generators.dungeon.handout import MAX_DRAWN_ROOMS
from playground.recipe.io.reading import embedded
from playground.render.canvas import Canvas
from playground.render.ground import flood_and_light, shadows_of, unlit_ground
from playground.render.labels import entrance_pins, name_labels, pin, with_levels
from playground.render.lines import draw_grid
from playground.render.overlays import OVERLAYS
from playground.render.players import player_colours, player_label, sides_of
from playground.render.scene3d import grid_of, light_of
from playground.render.styles import STYLES
from playground.render.tints import Tint
from playground.render.top_down import TopDown
from playground.render.viewport import Viewport
from playground.scene.looks import land_looks, piece_looks
from playground.world import World

PAGE_FILE = "map.html"
SENDING = (
    f"Send {PAGE_FILE} alone. It opens in a browser, with no network, and Open in the playground "
    "takes its recipe back."
)
# Pixels along the map's longer side, chosen to keep the default map's page within 8 MB.
_GROUND, _TEXTURE, _OTHERS, _SUNLIGHT = 3328, 1792, 1280, 513
_VIEWS = "ground", "elevation", "contours", "slope", "biome", "board"


def web_page(landscape: Landscape) -> Bundle:
    world = landscape.world
    floors, left_out = _floors(world)
    note = f"The page holds up to {MAX_DRAWN_ROOMS:,} rooms. Dungeon floors left out: {left_out:,}."
    bundle = Bundle(landscape, MAP, notes=[note] if left_out else [])
    bundle.files[PAGE_FILE] = partial(_page, world, floors, bundle.notes)
    bundle.steps.append(SENDING)
    return bundle


def _floors(world: World) -> tuple[list[tuple[int, int]], int]:
    """Each dungeon's and floor's number, up to a limit of rooms; and how many are beyond it."""
    every = [
        (number, floor.floor, len(floor.rooms))
        for number, dungeon in enumerate(world.dungeons)
        for floor in dungeon.floors
    ]
    kept = int((np.cumsum([rooms for *_, rooms in every]) <= MAX_DRAWN_ROOMS).sum())
    return [(number, floor) for number, floor, _ in every[:kept]], len(every) - kept


def _page(world: World, floors: list[tuple[int, int]], notes: list[str]) -> Iterator[bytes | float]:
    recipe, pipeline = world.recipe, world.pipeline
    views = [name for name in _VIEWS if name != "biome" or recipe.biomes]
    overlays = [
        name for name in OVERLAYS if name != "playtest" or not pipeline.battle.why_unplayable
    ]
    # The views and the overlays share their fields, and so do the textures.
    canvas, textures = _canvas(world, _OTHERS), _Textures(_canvas(world, _TEXTURE))
    makers: dict[str, Callable[[], Picture]] = {
        **{name: partial(_view, world, canvas, name) for name in views},
        **{name: partial(_overlay, world, canvas, name) for name in overlays},
        "bare": textures.bare,
        "shadowed": textures.shadowed,
        "sunlight": partial(_sunlight, world),
        "grid": textures.grid,
    }
    jobs = [partial(_data_url, make) for make in makers.values()]
    solid: dict[str, Callable[[], object]] = {
        "land": partial(packed_land, world),
        "maps": partial(packed_maps, world),
        "materials": partial(packed_materials, recipe),
        "models": partial(packed_models, land_looks(recipe)),
        "pieces": partial(packed_models, tuple(piece_looks(recipe).values()) if floors else ()),
        "walks": lambda: [packed_floor(world, *each) for each in floors],
        "flat": partial(_flat, world, views, overlays, floors),
    }
    parts = [partial(_packed, make) for make in solid.values()]
    texts = yield from _with_progress([*parts, *jobs])
    urls, content = texts[len(parts) :], dict(zip(solid, texts, strict=False))
    yield (
        web.TEMPLATES.get_template("viewer.html")
        .render(
            recipe=recipe,
            views={name: STYLES[name].label for name in views},
            overlays={name: OVERLAYS[name].label for name in overlays},
            floors=floors,
            notes=notes,
            styles=web.stylesheet("shell", "controls", "plots", "on_foot", "labels", "viewer"),
            import_map=web.import_map("viewer.js"),
            entry=f"{web.PREFIX}viewer.js",
            embedded=embedded(recipe.to_json()),
            pictures=json.dumps(dict(zip(makers, urls, strict=True))),
            content=json.dumps(content),
        )
        .encode()
    )


def _with_progress(jobs: list[Callable[[], str]]) -> Generator[float, None, list[str]]:
    results = []
    for result in results_of(jobs, ahead=len(jobs)):
        results.append(result)
        yield len(results) / (len(jobs) + 1)
    return results


def _data_url(make: Callable[[], Picture]) -> str:
    return f"data:image/webp;base64,{base64.b64encode(encode_webp(make())).decode()}"


def _packed(make: Callable[[], object]) -> str:
    return packed(make())


def _flat(
    world: World, views: list[str], overlays: list[str], floors: list[tuple[int, int]]
) -> dict[str, Any]:
    """All that the page needs as it opens, but for the pictures."""
    pipeline = world.pipeline
    sun = _canvas(world, 1).sun
    starts = map(pin, world.starts, map(player_label, count()), player_colours(world.teams))
    return {
        "legends": {name: asdict(STYLES[name].legend(pipeline)) for name in views},
        "keys": {name: _key(world, name) for name in overlays},
        "names": with_levels(pipeline, name_labels(pipeline)),
        "pins": with_levels(pipeline, [*starts, *entrance_pins(pipeline)]),
        "extent": world.recipe.extent,
        "light": light_of(sun),
        "grid": grid_of(world.recipe),
        "floors": [_handout(world, *each) for each in floors],
    }


def _key(world: World, overlay: str) -> list[tuple[str, dict[str, Any]]]:
    """An overlay's legend. The playtest's has the win rates too."""
    entries = OVERLAYS[overlay].entries()
    for label, players, colour in sides_of(world.teams) if overlay == "playtest" else ():
        rate = world.pipeline.battle.playtested.win_rates[players[0]]
        entries.append((f"{label} wins {rate:.0%} of the bots’ matches", asdict(Tint(colour, 1))))
    return entries


def _canvas(world: World, size: int) -> Canvas:
    return Canvas(world.pipeline, Viewport.whole(world.recipe.extent, size))


def _view(world: World, canvas: Canvas, name: str) -> Picture:
    if name == "ground":
        return world.picture(_GROUND, box=(0, 0, *world.recipe.extent))
    return STYLES[name].draw(canvas)


def _overlay(world: World, canvas: Canvas, name: str) -> Picture:
    """Sight is from the first start."""
    OVERLAYS[name].draw(picture := canvas.viewport.clear_picture(), canvas, world.starts[:1])
    return picture


def _sunlight(world: World) -> Picture:
    return np.asarray(255 * (1 - _canvas(world, _SUNLIGHT).shade), np.uint8)


@dataclass(frozen=True)
class _Textures:
    """For the ground of the 3D view."""

    canvas: Canvas

    def bare(self) -> Picture:
        return self._lit(np.zeros_like(self.canvas.heights))

    def shadowed(self) -> Picture:
        """With the shadows of its trees and houses."""
        return self._lit(shadows_of(TopDown.of(self.canvas)))

    def grid(self) -> Picture:
        draw_grid(picture := self.canvas.viewport.clear_picture(), self.canvas)
        return picture

    @cached_property
    def _unlit(self) -> Packed:
        return unlit_ground(self.canvas)

    def _lit(self, shadows: Field) -> Picture:
        flood_and_light(ground := self._unlit.copy(), self.canvas, shadows)
        return unpacked(ground)


def _handout(world: World, number: int, floor: int) -> dict[str, Any]:
    handout = world.dungeons[number].floors[floor].handout(world.recipe.name)
    return {"svg": handout.svg, "size": handout.size}
