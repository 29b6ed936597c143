"""A recipe goes in, a world comes out."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike

from playground.core.arrays import Floats, Picture, Points, read_only
from playground.core.checks import number, one_of, rectangle, refusal, whole_number
from playground.core.images import encode_png
from playground.core.shapes import headings
from playground.core.text import tr
from playground.generators.scatter.notes import (
    biome_notes,
    forest_notes,
    prop_notes,
    road_notes,
    ruin_notes,
    site_notes,
    town_notes,
)
from playground.generators.terrain.noise import WORKING_SIZE
from playground.generators.terrain.rivers import HALF_WIDTH, LEVEL, River
from playground.pipeline.relief import ReliefStages
from playground.pipeline.reshaping import ReshapeFunction, as_reshape
from playground.pipeline.tiles import TileStages
from playground.play.tactics.notes import flag_notes, reach_notes, resource_notes, start_notes
from playground.recipe.model import Recipe
from playground.recipe.sections.land import TILE_TYPES
from playground.render.annotations import annotated, legend_of, names_in
from playground.render.canvas import Canvas
from playground.render.lines import draw_grid
from playground.render.overlays import OVERLAYS
from playground.render.styles import STYLES
from playground.render.sun import AFTERNOON
from playground.render.viewport import Viewport

MAX_PIXELS = 8192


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


class World(TileStages):
    """A recipe's map. Each layer is computed when first asked for, and cannot be changed."""

    def __setattr__(self, name: str, value: object) -> None:
        self._refuse_change(name)
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        self._refuse_change(name)
        super().__delattr__(name)

    def _refuse_change(self, name: str) -> None:
        """A subclass may have attributes of its own."""
        if type(self) is World or hasattr(World, name) or name in ReliefStages.__annotations__:
            raise AttributeError(
                f"A world is read-only, so {name} cannot be set. Change its recipe, or its heights "
                "with generate(recipe, reshape=function)."
            )

    @property
    def other_inputs(self) -> Hashable:
        """A subclass may override any stage, so none of its worlds shares results with another."""
        if type(self) is World:
            return super().other_inputs
        identity: object = vars(self).setdefault("_identity", object())
        return identity

    @property
    def tile_centres(self) -> Points:
        """Rows × columns × (x, y), in metres."""
        return self.recipe.layout.tiling.centres() * self.recipe.scale.tile_width

    @property
    def trees(self) -> Points:
        """(n, 2) positions in metres, in the order placed. `forest` has more about each."""
        return self.forest.points

    @property
    def houses(self) -> Points:
        """(n, 2) positions in metres, town by town."""
        return read_only(np.concatenate([np.empty((0, 2)), *(town.houses for town in self.towns)]))

    @property
    def house_rotations(self) -> Floats:
        """The way that each house faces, in degrees clockwise from east."""
        return headings(np.concatenate([np.empty((0, 2)), *(town.facing for town in self.towns)]))

    @property
    def ruins(self) -> Points:
        """(n, 2) positions in metres, along their curve. `rings` has more about each."""
        return self.rings.points

    @property
    def notes(self) -> list[str]:
        """Whatever could not be placed as the recipe asks, in words."""
        return self.scatter_notes + self.play_notes

    @property
    def play_notes(self) -> list[str]:
        valued = [prop.name for prop in self.recipe.props if prop.value]
        return [
            *start_notes(
                self.recipe,
                self.ground,
                self.starts,
                self.standings,
                lambda: self._sites_if_habitable,
            ),
            *flag_notes(self.recipe, self.ground, self.flags),
            *reach_notes("flag", self.flags, self.ground, self.reachable),
            *reach_notes("resource", self.plain_resources, self.ground, self.reachable),
            *chain.from_iterable(map(resource_notes, valued, self._resources_reached)),
        ]

    @property
    def scatter_notes(self) -> list[str]:
        return [
            *(fault.text for fault in self.faults),
            *biome_notes(self.recipe),
            *forest_notes(self.recipe.forest, self.forest),
            *chain.from_iterable(map(prop_notes, self.recipe.props, self.prop_layers)),
            *site_notes(self.recipe, self.outlines, lambda: self._outlines_if_habitable),
            *town_notes(self.towns, self.roads),
            *road_notes(self.towns, self.roads),
            *ruin_notes(self.rings, self.ground),
            *reach_notes("entrance", self.entrances, self.ground, self.reachable),
        ]

    @property
    def rivers(self) -> tuple[River, ...]:
        cell = self.recipe.scale.tile_width / WORKING_SIZE
        return tuple(
            River(course[:, :LEVEL] * cell, course[:, LEVEL], 2 * course[:, HALF_WIDTH] * cell)
            for course in self.waters.courses
        )

    def field_at(self, name: str, points: ArrayLike) -> np.ndarray:
        """A field's value at the working sample nearest each (x, y)."""
        at = self.ground.on_map(np.asarray(points)).clip(0, self.recipe.extent) / self.cell_width
        columns, rows = np.moveaxis(at.round().astype(np.intp), -1, 0)
        return np.asarray(self.field(name)[rows, columns])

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

        The views are ground, elevation, grey, tiles, contours, board, and any field but the height.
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
        canvas = Canvas(self, viewport, number("hour", hour, 0, 24), is_fine=box is not None)
        picture = STYLES[view].draw(canvas)
        if grid:
            draw_grid(picture, canvas)
        if overlay:
            OVERLAYS[overlay].draw(picture, canvas, np.reshape(points, (-1, 2)).astype(np.float64))
        return annotated(
            picture,
            names_in(self.names, viewport) if names else (),
            legend_of(self, view, overlay) if legend else None,
            viewport.right - viewport.left if scale else None,
        )

    def __repr__(self) -> str:
        width, height = self.recipe.extent
        return f"<World of seed {self.recipe.seed}, {width:,g} × {height:,g} m>"

    def _repr_png_(self) -> bytes:
        return encode_png(self.picture())


def generate(recipe: Recipe | None = None, *, reshape: ReshapeFunction | None = None) -> World:
    """The world of a recipe, or of the default one.

    `reshape(heights, spacing)` gives new heights, before erosion, which all else then follows.

    >>> generate(Recipe(seed=7)).heights.shape
    (1025, 1025)
    """
    return World(Recipe() if recipe is None else as_recipe(recipe), reshape=as_reshape(reshape))


def as_recipe(recipe: object) -> Recipe:
    if not isinstance(recipe, Recipe):
        raise refusal("recipe", recipe, tr("a Recipe, such as Recipe.load(path) or preset(name)"))
    return recipe


def as_world(world: object) -> World:
    if not isinstance(world, World):
        raise refusal("world", world, tr("a World, such as generate(recipe)"))
    return world
