"""A recipe goes in, a world comes out."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Self, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike

from playground.core.arrays import Field, Floats, Picture, Points, read_only
from playground.core.checks import number, one_of, rectangle, refusal, whole_number
from playground.core.images import encode_png
from playground.core.progress import Wait, announced
from playground.core.shapes import headings
from playground.core.text import tr
from playground.generators.terrain.rivers import HALF_WIDTH, LEVEL, River
from playground.pipeline.notes import fairness_notes, placement_notes, play_notes
from playground.pipeline.part import Context, Memory
from playground.pipeline.pipeline import Pipeline
from playground.recipe.model import Recipe, as_recipe
from playground.recipe.reshaping import Reshape
from playground.recipe.rules.fields import FIELDS, known_field
from playground.recipe.sections.land import TILE_TYPES
from playground.render.annotations import annotated, legend_of, names_in
from playground.render.canvas import Canvas
from playground.render.lines import draw_grid
from playground.render.overlays import OVERLAYS
from playground.render.styles import STYLES
from playground.render.sun import AFTERNOON
from playground.render.viewport import Viewport

MAX_PIXELS = 8192

Result = TypeVar("Result")


@dataclass(frozen=True)
class Spot:
    """What lies at one position."""

    height: float
    """In metres."""
    slope: float
    """In degrees, on the working grid: the slope that decides what may stand here."""
    tile_type: str
    under_water: bool
    biome: str | None


class _Layer(Generic[Result]):
    """A read-only attribute of a world, which is read from its pipeline."""

    def __init__(self, read: Callable[[Pipeline], Result], doc: str) -> None:
        self._read, self.__doc__ = read, doc

    def __set_name__(self, owner: type, name: str) -> None:
        self._title = f"Making world.{name}"

    @overload
    def __get__(self, world: None, owner: type) -> Self: ...
    @overload
    def __get__(self, world: "World", owner: type) -> Result: ...
    def __get__(self, world: "World | None", owner: type) -> Self | Result:
        if world is None:
            return self
        with Wait(self._title):
            return self._read(world.pipeline)


class World:
    """A recipe's map. Each layer is computed when first asked for, and cannot be changed."""

    pipeline: Pipeline
    """Every stage of generation. Its names may change between releases."""

    def __init__(self, recipe: Recipe, memory: Memory | None = None) -> None:
        """`memory` holds finished stages in place of the cache that the process shares."""
        vars(self)["pipeline"] = Pipeline(Context(recipe, memory))

    recipe = _Layer(lambda p: p.context.given, "All that decides this map.")

    # The land.
    heights = _Layer(lambda p: p.detail.heights, "Float32, in units where a plain lies at 0.35.")
    height_scale = _Layer(lambda p: p.height_scale, "Metres per unit of `heights`.")
    spacing = _Layer(lambda p: p.detail.spacing, "Metres between neighbouring samples.")
    water = _Layer(lambda p: p.surface.full.water, "True under the sea, a lake or a river.")
    cover = _Layer(lambda p: p.detail.cover, "The weights of sand, grass, dry grass, rock, snow.")
    masks = _Layer(lambda p: p.detail.masks, "Flow, wear, deposit and rock, from 0 to 1.")
    tiles = _Layer(
        lambda p: p.landforms.tiles, "0 mountain, 1 hill, 2 highland, 3 plain, 4 lowland."
    )

    # On the working grid.
    ground = _Layer(lambda p: p.surface.ground, "The cells, each `ground.spacing` metres wide.")
    temperature = _Layer(lambda p: p.land.temperature, "In °C.")
    rain = _Layer(lambda p: p.land.rain, "Ordinary rain is 1.")
    moisture = _Layer(lambda p: p.land.moisture, "From about 0 to 1.")
    biomes = _Layer(lambda p: p.land.biomes, "Places in `recipe.biomes`, or −1 for none.")

    # What stands on the land. Positions are (n, 2) arrays in metres.
    towns = _Layer(lambda p: p.places.towns, "Each with its outline, streets and houses.")
    roads = _Layer(lambda p: p.groundwork.roads, "The roads between towns, and their bridges.")
    fields = _Layer(lambda p: p.places.farmland, "The farmland round the towns.")
    rings = _Layer(lambda p: p.places.rings, "The ruins, and the curve that they stand on.")
    ruins = _Layer(lambda p: p.places.rings.points, "Their positions, along that curve.")
    forest = _Layer(lambda p: p.groundwork.forest, "Each tree's species, size and rotation.")
    trees = _Layer(lambda p: p.groundwork.forest.points, "Their positions, in the order placed.")
    prop_layers = _Layer(lambda p: p.groundwork.layers, "Each layer's points, sizes and rotations.")
    names = _Layer(lambda p: p.places.names, "Of towns, seas, ranges, lakes and rivers.")
    entrances = _Layer(lambda p: p.relations.entrances, "A position for each dungeon.")
    dungeons = _Layer(lambda p: p.places.dungeons, "In the order of their entrances.")
    faults = _Layer(lambda p: p.access.faults, "The features that could not be made as drawn.")

    # How it plays. Masks and times are on the cells of `ground`.
    movement = _Layer(lambda p: p.access.movement, "The cost of crossing each cell.")
    reachable = _Layer(lambda p: p.access.reachable, "The cells that any player can reach.")
    starts = _Layer(lambda p: p.play.starts, "A position for each player that fits.")
    bases = _Layer(lambda p: p.bases.data_frame, "A DataFrame of x, y, role and player.")
    resources = _Layer(lambda p: p.relations.resource_points, "The positions of all resources.")
    flags = _Layer(lambda p: p.play.flags, "Their positions, the placed ones first.")
    travel_times = _Layer(lambda p: p.play.travel_times, "Each player's seconds to each cell.")
    territories = _Layer(lambda p: p.play.territories, "Who reaches each cell first, or −1.")
    teams = _Layer(lambda p: p.play.teams, "Each player's team, from 0.")
    standings = _Layer(lambda p: p.battle.standings, "What each start is worth, and the fairness.")
    chokepoints = _Layer(lambda p: p.play.chokepoints, "The narrow places between players.")
    supply = _Layer(lambda p: p.play.supply, "Who holds each flag, and the land it supplies.")
    control = _Layer(lambda p: p.play.control, "Who holds each block, and the front line.")
    flag_views = _Layer(lambda p: p.sight.flag_views, "The share of the map seen from each flag.")

    # Functions.
    elevation = _Layer(lambda p: p.heightfield.elevation, "The ground's height at each (x, y).")
    route = _Layer(lambda p: p.access.route, "The quickest way between two (x, y), or None.")
    why_no_route = _Layer(lambda p: p.access.why_no_route, "Why two (x, y) have no route.")
    seen_from = _Layer(lambda p: p.sight.seen_from, "What can be seen from an (x, y).")
    sight_line = _Layer(lambda p: p.sight.sight_line, "The line of sight between two (x, y).")
    tile_table = _Layer(lambda p: p.table.data_frame, "A DataFrame with a row for each tile.")
    tiles_of = _Layer(lambda p: p.board.tiles_of, "The row and column that hold each (x, y).")

    @property
    def heights_in_metres(self) -> Field:
        """`heights` × `height_scale`, as a new array."""
        return read_only(self.heights * np.float32(self.height_scale))

    @property
    def tile_centres(self) -> Points:
        """Rows × columns × (x, y), in metres."""
        return self.recipe.layout.tiling.centres() * self.recipe.scale.tile_width

    @property
    def props(self) -> dict[str, Points]:
        """By name, each layer's (n, 2) positions in metres."""
        layers = zip(self.recipe.layers, self.prop_layers, strict=True)
        return {prop.name: layer.points for prop, layer in layers}

    @property
    def houses(self) -> Points:
        """(n, 2) positions in metres, town by town."""
        return read_only(np.concatenate([np.empty((0, 2)), *(town.houses for town in self.towns)]))

    @property
    def house_rotations(self) -> Floats:
        """The way that each house faces, in degrees clockwise from east."""
        return headings(np.concatenate([np.empty((0, 2)), *(town.facing for town in self.towns)]))

    @property
    @announced("Making world.notes")
    def notes(self) -> list[str]:
        """Whatever could not be placed as the recipe asks, or cannot be reached, in words."""
        faults = [fault.text for fault in self.faults]
        kinds = placement_notes, play_notes, fairness_notes
        return faults + [note for notes in kinds for note in notes(self.pipeline)]

    @property
    def rivers(self) -> tuple[River, ...]:
        cell, scale = self.pipeline.cell_width, self.height_scale
        return tuple(
            River(
                course[:, :LEVEL] * cell,
                course[:, LEVEL],
                2 * course[:, HALF_WIDTH] * cell,
                course[:, LEVEL] * scale,
            )
            for course in self.pipeline.land.waters.courses
        )

    def pinned(self) -> Recipe:
        """A recipe of the same map, in which all that its arena generated is drawn by hand."""
        return self.pipeline.recipe

    def field(self, name: str) -> np.ndarray:
        """A value for each sample of the working grid. The names are those that rules use."""
        return self.pipeline.relations.fields.field(self._known_field(name))

    def field_at(self, name: str, points: ArrayLike) -> np.ndarray:
        """A field at each (x, y). A distance is exact, and any other is the nearest sample's."""
        at = self.ground.on_map(np.asarray(points, np.float64)).clip(0, self.recipe.extent)
        found = self.pipeline.relations.fields.at(self._known_field(name), at.reshape(-1, 2), True)
        return found.reshape(at.shape[:-1])

    def _known_field(self, name: str) -> str:
        name = known_field(str(name).lower())
        known = [*FIELDS, *(prop.field for prop in self.recipe.layers), *self.recipe.area_fields]
        if name not in known:
            raise refusal("name", name, one_of(known))
        return name

    def at(self, x: float, y: float) -> Spot:
        """The ground at a position in metres."""
        width, height = self.recipe.extent
        x, y = number("x", x, 0, width), number("y", y, 0, height)
        sample = round(y / self.spacing), round(x / self.spacing)
        rows, columns = self.ground.cells_at(np.array([x, y]))
        in_tiles = np.array([x, y]) / self.recipe.scale.tile_width
        return Spot(
            height=float(self.elevation(np.array([x, y]))),
            slope=math.degrees(math.atan(self.ground.gradient[rows, columns])),
            tile_type=TILE_TYPES[self.tiles[self.recipe.layout.tiling.tile_at(*in_tiles)]],
            under_water=bool(self.water[sample]),
            biome=(*self.recipe.biome_names, None)[int(self.field_at("biome", (x, y)))],
        )

    @announced("Drawing the map")
    def picture(
        self,
        size: int = 720,
        view: str = "ground",
        *,
        grid: bool = False,
        hour: float = AFTERNOON,
        overlay: str | None = None,
        points: ArrayLike = (),
        box: ArrayLike | None = None,
        names: bool = False,
        legend: bool = False,
        scale: bool = False,
    ) -> Picture:
        """The map as RGBA, `size` pixels along its longer side.

        The views are ground, elevation, grey, tiles, plates, contours, board, landforms, and any
        field but the height.
        The overlays are travel, starts, supply, control, sight and playtest.
        `points` are the two ends of a route for travel, and the observer and any target for sight.
        `box` is a part of the map: its left, top, right and bottom in metres.
        `names`, `legend` and `scale` write those on it.
        """
        if view not in STYLES:
            raise refusal("view", view, one_of(STYLES))
        if overlay not in (None, *OVERLAYS):
            raise refusal("overlay", overlay, one_of(OVERLAYS))
        extent = self.recipe.extent
        sides = (0, 0, *extent) if box is None else rectangle("box", box, extent)
        viewport = Viewport.of(sides, whole_number("size", size, 1, MAX_PIXELS))
        canvas = Canvas(
            self.pipeline, viewport, number("hour", hour, 0, 24), is_fine=box is not None
        )
        picture = STYLES[view].draw(canvas)
        if grid:
            draw_grid(picture, canvas)
        if overlay:
            OVERLAYS[overlay].draw(picture, canvas, np.reshape(points, (-1, 2)).astype(np.float64))
        return annotated(
            picture,
            names_in(self.names, viewport) if names else (),
            legend_of(self.pipeline, view, overlay) if legend else None,
            viewport.right - viewport.left if scale else None,
        )

    def __setattr__(self, name: str, value: object) -> None:
        self._refuse_change(name)
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        self._refuse_change(name)
        super().__delattr__(name)

    def _refuse_change(self, name: str) -> None:
        """A subclass may have attributes of its own."""
        if type(self) is World or hasattr(World, name) or name == "pipeline":
            raise AttributeError(
                f"A world is read-only, so {name} cannot be set. Change its recipe, or its heights "
                "with generate(recipe, reshape=function)."
            )

    def __repr__(self) -> str:
        width, height = self.recipe.extent
        return f"<World of seed {self.recipe.seed}, {width:,g} × {height:,g} m>"

    def _repr_png_(self) -> bytes:
        return encode_png(self.picture())


def generate(recipe: Recipe | None = None, *, reshape: Reshape | None = None) -> World:
    """The world of a recipe, or of the default one.

    `reshape(heights, spacing)` gives new heights, before erosion, which all else then follows.

    >>> generate(Recipe(seed=7)).heights.shape
    (1025, 1025)
    """
    return World(as_recipe(Recipe() if recipe is None else recipe, reshape))


def as_world(world: object) -> World:
    if not isinstance(world, World):
        raise refusal("world", world, tr("a World, such as generate(recipe)"))
    return world
