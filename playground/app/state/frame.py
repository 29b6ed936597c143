"""All that one frame is drawn from, and the layers that it is made of."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

import numpy as np

from playground.app.state.memo import Memo
from playground.app.state.plan import (
    Plan,
    Scope,
    Settled,
    can_borrow_props,
    moves_gullies,
    needs_long_trials,
    quick_scope,
)
from playground.app.state.view_state import Playtest, ViewState
from playground.core.arrays import Points
from playground.core.lazy import cached_property
from playground.core.shapes import Box
from playground.core.text import tr
from playground.generators.dungeon.model import Dungeon
from playground.pipeline.battle import BattleStages
from playground.pipeline.places import PlaceStages
from playground.recipe.model import Recipe
from playground.render.canvas import Canvas
from playground.render.styles import STYLES
from playground.render.sun import AFTERNOON
from playground.render.viewport import Viewport
from playground.scene.kinds import TREES
from playground.world import World

DRAFT_PIXELS = 340**2
MOST_PIXELS = 2000**2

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
    has_gpu: bool = True
    """It is false once the 3D view has found that it is drawn in software."""

    @property
    def is_dark(self) -> bool:
        return max(self.paper[:3]) < 128


class Priority(Enum):
    """How soon a layer that has changed is sent."""

    NOW = auto()
    SIDE = auto()
    """It is throttled while a drag changes the map, since the user is watching the land."""
    THROTTLED = auto()
    """It is throttled in any drag."""
    LATE = auto()
    """It is too slow to hold up the full picture, and follows that."""


@dataclass(frozen=True)
class Layer:
    """Something on the page: a Bokeh data source's columns, a line of text or a legend."""

    name: str
    inputs: Hashable
    """It is drawn and sent again only when these change, or when a draft of it is replaced."""
    draw: Callable[[], Any]
    has_draft: bool = True
    needs: Scope = Scope.LAND
    """A frame that makes less of the map leaves it as it was."""
    priority: Priority = Priority.NOW


@dataclass(frozen=True)
class Frame:
    recipe: Recipe
    view_state: ViewState
    camera: Camera
    draft: bool
    before: Settled | None = None
    """Only a quick draft has it."""
    memo: Memo = field(default_factory=Memo)
    finished: Recipe | None = None
    """The last that was shown in full."""
    is_passing: bool = False
    """Whether it has every pixel, but will at once be replaced."""

    def __post_init__(self) -> None:
        # A match has its own clock, and the browser can only darken the land to suit it.
        if self.analysis == "watch":
            by_day = self.view_state.model_copy(update={"hour": AFTERNOON})
            object.__setattr__(self, "view_state", by_day)

    @cached_property
    def plan(self) -> Plan:
        scope, borrows_props = Scope.DRAFT if self.draft else Scope.FULL, False
        if self.before:
            scope = quick_scope(self.before, self.recipe)
            if STYLES[self.view_state.view].needs_world:
                scope = max(scope, Scope.PLACES)
            borrows_props = scope < Scope.DRAFT and can_borrow_props(self.before, self.recipe)
        viewport = self.viewport("heightmap")
        pixel = viewport.pixel if viewport else None
        gullies = not (self.draft and self.awaits_gullies)
        guesses = self.draft and needs_long_trials(self.finished, self.recipe)
        return Plan(
            self.recipe,
            scope,
            self.before,
            borrows_props,
            gullies,
            guesses,
            pixel,
            self.memo,
        )

    @property
    def awaits_gullies(self) -> bool:
        """Whether the land is new since the last finished frame, so they must be cut again."""
        last = self.finished or (self.before.recipe if self.before else None)
        return last is not None and moves_gullies(last, self.recipe)

    @property
    def world(self) -> World:
        return self.plan.world

    @property
    def recipe_here(self) -> Recipe:
        """What is saved and exported."""
        return self.recipe

    def warm(self) -> None:
        """Compute what the pointer's readout uses."""
        self.world.tiles, self.world.water, self.world.ground  # noqa: B018

    @cached_property
    def selected_trees(self) -> Points:
        """Of those that the scatter shows."""
        if self.view_state.box is None or "trees" in self.view_state.hidden or not self.plan.placed:
            return np.empty((0, 2))
        trees, box = self.so_far(self.plan.placed.trees), self.view_state.box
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
        return last if last and last.key == BattleStages.playtested.key(self.recipe) else None

    @property
    def dungeon_number(self) -> int:
        return min(self.view_state.entrance, self.recipe.dungeon_count - 1)

    @property
    def entrance(self) -> tuple[Points | None, int]:
        """Where the dungeon that is shown lies, and the number that it goes by."""
        return self.world.entrances[self.dungeon_number], self.dungeon_number + 1

    @property
    def dungeon(self) -> Dungeon:
        return self.world.dungeons[self.dungeon_number]

    @property
    def dungeon_key(self) -> Hashable:
        """The inputs of `dungeon`."""
        return PlaceStages.dungeons.key(self.recipe), self.dungeon_number

    @property
    def dungeon_priority(self) -> Priority:
        return Priority.NOW

    @property
    def dungeon_title(self) -> str:
        return tr(
            "{number} of {count}", number=self.dungeon_number + 1, count=self.recipe.dungeon_count
        )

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
        """What the view fits. A zoom keeps to its tiles until the subject changes."""
        unit, is_cut = self.recipe.scale.tile_width, self.recipe.terrain.method == "endless"
        in_tiles = [round(side / unit, 6) for side in (*self.extent, *self.recipe.extent)]
        return {
            "bounds": (0, 0, *self.extent),
            "subject": str(in_tiles),
            "unit": unit,
            "is_cut": is_cut,
        }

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
        return (
            Canvas(self.plan.pipeline, viewport, self.view_state.hour, is_fine, is_draft=self.draft)
            if viewport
            else None
        )

    def screen_pixel(self, plot: str) -> float:
        """Metres per CSS pixel."""
        left, top, right, bottom = self.camera.box or (0, 0, *self.extent)
        columns, rows = self.camera.sizes[plot]
        return max((right - left) / columns, (bottom - top) / rows) * self.camera.density

    def framing(self, plot: str) -> Hashable:
        """The inputs of any picture in this plot."""
        return self.camera.box or self.extent, self.camera.sizes[plot], self.camera.density
