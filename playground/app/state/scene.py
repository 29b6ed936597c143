"""All that one frame is drawn from, and the layers that it is made of."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from playground.app.state.memo import Memo
from playground.app.state.view_state import Playtest, ViewState
from playground.core.arrays import Points
from playground.core.shapes import Box
from playground.generators.terrain.noise import WORKING_SIZE
from playground.pipeline.bare_land import BareLand
from playground.pipeline.reshaping import Reshape
from playground.recipe.model import Recipe, differing, parameters
from playground.render.canvas import Canvas
from playground.render.styles import STYLES
from playground.render.sun import AFTERNOON
from playground.render.viewport import Viewport
from playground.scene.kinds import TREES, placed_key
from playground.scene.model import Shape
from playground.world import World

DRAFT_SAMPLES, DRAFT_BASE_SAMPLES = 520**2, 1100**2
_BARE_SAMPLES, _WIDEST_CELL_PIXELS = 400**2, 2.5
DRAFT_PIXELS = 340**2
MOST_PIXELS = 2000**2

# Like a slider, a change of these leaves most of the map as it was.
_GRADUAL = ("painting.", "forest.strokes", "biomes", "features")

Columns = dict[str, Any]


@dataclass(frozen=True)
class Camera:
    """What the browser shows of the map."""

    sizes: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    """Each plot's width and height in device pixels."""
    density: float = 1.0
    """Device pixels per CSS pixel."""
    box: Box | None = None
    """The rectangle in view, or None for the whole map, whatever its size."""
    paper: tuple[int, ...] = (255, 255, 255)
    """The colour behind the plots."""

    @property
    def is_dark(self) -> bool:
        return max(self.paper[:3]) < 128


@dataclass(frozen=True)
class Layer:
    """Something on the page: a Bokeh data source's columns, a line of text or a legend."""

    name: str
    inputs: Hashable
    """It is drawn and sent again only when these change."""
    draw: Callable[[], Any]
    has_draft: bool = True
    is_aside: bool = False
    """The eye is elsewhere, so quick drafts renew it only now and then."""
    is_late: bool = False
    """It is too slow to hold up the full picture, and follows that."""


class Settled(NamedTuple):
    """The last map that was shown with its own trees and towns."""

    recipe: Recipe
    world: World
    """It may be a draft's, in less detail than the recipe asks."""
    with_props: World | None = None
    """An earlier one, if it borrowed that one's props."""


@dataclass(frozen=True)
class Scene:
    recipe: Recipe
    view_state: ViewState
    camera: Camera
    draft: bool
    reshape: Reshape | None = None
    before: Settled | None = None
    """Only a quick draft has it."""
    memo: Memo = field(default_factory=Memo)

    def __post_init__(self) -> None:
        # A match has its own clock, and the browser can only darken the land to suit it.
        if self.analysis == "watch":
            by_day = self.view_state.model_copy(update={"hour": AFTERNOON})
            object.__setattr__(self, "view_state", by_day)

    @cached_property
    def is_bare(self) -> bool:
        """Whether only the land is made anew. Analyses, 3D and some styles need more than that."""
        view_state = self.view_state
        needs_world = self.analysis or view_state.in_3d or STYLES[view_state.view].needs_world
        return self._differs(World.biomes.key) and not needs_world

    @cached_property
    def is_hurried(self) -> bool:
        """Whether entrances and notes, which follow from all that is placed, wait for a pause."""
        return self._differs(placed_key) and not self.analysis

    def _differs(self, key: Callable[[Recipe], Hashable]) -> bool:
        return self.before is not None and key(self.before.recipe) != key(self.recipe)

    @cached_property
    def placed(self) -> World | None:
        """The world whose trees and towns are shown. Bare land borrows them, if it is alike."""
        if not self.is_bare:
            return self.world
        assert self.before is not None
        changed = (parameters()[path] for path in differing(self.before.recipe, self.recipe))
        is_alike = self.before.recipe.extent == self.recipe.extent and all(
            each.is_slider or each.path.startswith(_GRADUAL) for each in changed
        )
        return self.before.world if is_alike else None

    @cached_property
    def borrows_props(self) -> bool:
        """Props wait for a pause, unless it is they that are being changed."""
        if self.before is None or self.view_state.in_3d or not self.is_hurried:
            return False
        old, new = self.before.recipe, self.recipe
        return old.props == new.props and World.ground.key(old) == World.ground.key(new)

    def world_with(self, shape: Shape) -> World | None:
        """The world whose things of this shape are shown."""
        if shape is Shape.PROP and self.borrows_props and self.before:
            return self.before.with_props or self.before.world
        return self.placed

    @property
    def settled(self) -> Settled:
        """What the next quick draft starts from. Bare land is not settled."""
        return Settled(self.recipe, self.world, self.world_with(Shape.PROP))

    @cached_property
    def land(self) -> BareLand:
        if not self.is_bare:
            return self.world
        size, viewport = WORKING_SIZE, self.viewport("heightmap")
        if viewport and self._differs(World.waters.key):
            tiles = self.recipe.layout.rows * self.recipe.layout.columns
            least = self.recipe.scale.tile_width / viewport.pixel / _WIDEST_CELL_PIXELS
            while tiles * size**2 > _BARE_SAMPLES and size // 2 >= max(least, 2):
                size //= 2
        land, other = self.world.bare(size), self.placed
        if other and size == WORKING_SIZE and other.recipe.erosion == self.recipe.erosion:
            # A layer that is aside may be drawn in a later frame than the land.
            inputs = self.recipe, land.other_inputs, other.recipe
            return self.memo.get(BareLand, inputs, partial(land.eroded_like, other))
        return land

    @cached_property
    def world(self) -> World:
        """For a draft, the same map in less detail; for a large one, only nearly the same."""
        if not self.draft:
            return World(self.recipe, reshape=self.reshape)
        terrain, changes = self.recipe.terrain, dict[str, float]()
        changes["terrain.tile_size"] = self._size_within(terrain.tile_size, DRAFT_SAMPLES)
        if terrain.method != "blended":
            changes["terrain.base_size"] = self._size_within(terrain.base_size, DRAFT_BASE_SAMPLES)
        if self._differs(World.roads.key):
            changes["erosion.gullies"] = 0
        return World(self.recipe.with_changes(changes), reshape=self.reshape)

    def _size_within(self, size: int, samples: int) -> int:
        tiles = self.recipe.layout.rows * self.recipe.layout.columns
        while size > WORKING_SIZE and tiles * size**2 > samples:
            size //= 2
        return size

    @cached_property
    def selected_trees(self) -> Points:
        """Of those that the scatter shows."""
        if self.view_state.box is None or "trees" in self.view_state.hidden or not self.placed:
            return np.empty((0, 2))
        trees, box = self.so_far(self.placed.trees), self.view_state.box
        return trees[((trees >= box[:2]) & (trees <= box[2:])).all(axis=1)]

    @property
    def selection(self) -> Hashable:
        """The inputs of `selected_trees`."""
        box, view_state = self.view_state.box, self.view_state
        return box and (box, TREES.stage.key(self.recipe), view_state.hidden, view_state.placed)

    def so_far(self, points: Points) -> Points:
        """Those that the replay has placed."""
        return points[: round(self.view_state.placed / 100 * len(points))]

    @property
    def analysis(self) -> str | None:
        return self.view_state.analysis if self.view_state.tab == "analyse" else None

    @property
    def playtest(self) -> Playtest | None:
        """None if the last one was of another map, or by other rules."""
        last = self.view_state.playtest
        return last if last and last.key == World.playtested.key(self.recipe) else None

    @property
    def dungeon_number(self) -> int:
        return min(self.view_state.entrance, self.recipe.dungeon_count - 1)

    @property
    def floor_number(self) -> int:
        return self.view_state.floor_among(self.recipe.dungeon.floors)

    @property
    def shows_all_floors(self) -> bool:
        return self.view_state.floor == "all" and self.recipe.dungeon.floors > 1

    @property
    def extent(self) -> tuple[float, float]:
        """The width and height that hold the map, and any that is pinned beside it."""
        (width, height), pinned = self.recipe.extent, (self.view_state.pinned or self.recipe).extent
        return max(width, pinned[0]), max(height, pinned[1])

    @property
    def bounds(self) -> dict[str, Any]:
        """What the view fits. A zoom holds until the subject changes."""
        return {"bounds": (0, 0, *self.extent), "subject": str((self.extent, self.recipe.extent))}

    def viewport(self, plot: str) -> Viewport | None:
        """The part of the map that a plot shows, if any, with the pixels to draw it in."""
        extent = self.recipe.extent
        columns, rows = self.camera.sizes[plot]
        if self.camera.box is None:
            pixel = max(self.extent[0] / columns, self.extent[1] / rows)
            viewport: Viewport | None = Viewport.whole(extent, max(round(max(extent) / pixel), 1))
        else:
            viewport = Viewport(*self.camera.box, columns, rows).within(extent)
        return viewport and viewport.at_most(DRAFT_PIXELS if self.draft else MOST_PIXELS)

    def canvas(self, plot: str) -> Canvas | None:
        viewport = self.viewport(plot)
        is_fine = plot != "scatter" and self.camera.box is not None and not self.draft
        return Canvas(self.land, viewport, self.view_state.hour, is_fine) if viewport else None

    def screen_pixel(self, plot: str) -> float:
        """Metres per CSS pixel."""
        left, top, right, bottom = self.camera.box or (0, 0, *self.extent)
        columns, rows = self.camera.sizes[plot]
        return max((right - left) / columns, (bottom - top) / rows) * self.camera.density

    def framing(self, plot: str) -> Hashable:
        """The inputs of any picture in this plot."""
        return self.camera.box or self.extent, self.camera.sizes[plot], self.camera.density
