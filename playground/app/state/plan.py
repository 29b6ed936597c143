"""What one frame is drawn from: the whole map, or for a draft as much as there is time to make."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import partial

import numpy as np

from playground.app.state.memo import Memo
from playground.core.arrays import Floats, Mask, Points
from playground.core.lazy import cached_property
from playground.generators.terrain.noise import WORKING_SIZE
from playground.pipeline.erosion import ErosionStages
from playground.pipeline.land import LandStages
from playground.pipeline.pipeline import Pipeline
from playground.pipeline.places import PlaceStages
from playground.pipeline.play import PlayStages
from playground.pipeline.surface import SurfaceStages
from playground.recipe.model import Recipe, differing, parameters
from playground.recipe.sections.arena import has_arena
from playground.scene.kinds import placed_key
from playground.scene.objects import Shape
from playground.world import World

_DRAFT_SAMPLES, _DRAFT_BASE_SAMPLES, _BARE_SAMPLES = 520**2, 1100**2, 400**2
_WIDEST_CELL_PIXELS = 2.5
# What each adds to the cost of a sample of bare land, as a share of that.
_LANDFORM_COST, _ARENA_COST = 0.35, 4
# Ground that has risen or sunk by this much is no longer where borrowed things stood.
OTHER_GROUND = 0.1
# Like a slider, a change of these leaves most of the map as it was.
_GRADUAL = ("painting.", "forest.strokes", "biomes", "features", "landforms")


class Scope(IntEnum):
    """How much of the map a frame makes. Each scope includes those before it."""

    LAND = 0
    """Heights, water and biomes. What stands on them is borrowed."""
    PLACES = 1
    """Towns, roads and trees. Props are borrowed, unless it is they that are being changed."""
    DRAFT = 2
    """Everything, in less detail."""
    FULL = 3


@dataclass(frozen=True, eq=False)
class Settled:
    """The last map that was shown with its own trees and towns."""

    recipe: Recipe
    world: World
    """It may be a draft's, in less detail than the recipe asks."""
    props: World
    """The world whose props it showed."""


@dataclass(frozen=True, eq=False)
class Plan:
    recipe: Recipe
    scope: Scope
    before: Settled | None
    """What a quick draft borrows from."""
    borrows_props: bool
    has_gullies: bool
    guesses_starts: bool
    pixel: float | None
    """In metres, of the picture of the land, if any of it is in view."""
    memo: Memo

    @property
    def shortcuts(self) -> Hashable:
        """Equal for two plans that draw one recipe alike. None if it is drawn exactly."""
        return None if self.scope is Scope.FULL else (self.scope is Scope.LAND, self.borrows_props)

    @cached_property
    def world(self) -> World:
        """For a draft, the same map in less detail; for a large one, only nearly the same."""
        if self.scope is Scope.FULL:
            return World(self.recipe)
        terrain, changes = self.recipe.terrain, dict[str, object]()
        changes["terrain.tile_size"] = self._halved(terrain.tile_size, _DRAFT_SAMPLES)
        if parameters()["terrain.base_size"].applies_to(self.recipe):
            changes["terrain.base_size"] = self._halved(terrain.base_size, _DRAFT_BASE_SAMPLES)
        if not self.has_gullies:
            changes["erosion.gullies"] = 0
        if self.guesses_starts:
            changes["players.search"] = "estimate"
        return World(self.recipe.with_changes(changes))

    @cached_property
    def pipeline(self) -> Pipeline:
        """What the land is drawn from."""
        if self.scope > Scope.LAND:
            return self.world.pipeline
        size = WORKING_SIZE
        if self.pixel and _differs(self.before, self.recipe, LandStages.waters.key):
            cost = 1 + len(self.recipe.landforms) * _LANDFORM_COST
            cost += has_arena(self.recipe) * _ARENA_COST
            least = self.recipe.scale.tile_width / self.pixel / _WIDEST_CELL_PIXELS / cost**0.5
            size = self._halved(size, int(_BARE_SAMPLES / cost), max(least, 2))
        context = replace(self.world.pipeline.context, is_bare=True, working_size=size)
        if not (self.placed and self._can_borrow_valleys(self.placed)):
            return Pipeline(context)
        lender = self.placed.pipeline
        rain = lender.land if lender.recipe.climate == self.recipe.climate else None
        # It has its own memory, which a throttled layer may want in a later frame.
        inputs = self.recipe, context.key, lender.recipe
        return self.memo.get(Pipeline, inputs, partial(Pipeline, context, lender.erosion, rain))

    @cached_property
    def placed(self) -> World | None:
        """The world whose trees and towns are shown. Bare land borrows them, if it is similar."""
        if self.scope > Scope.LAND or self.before is None:
            return self.world
        changed = (parameters()[path] for path in differing(self.before.recipe, self.recipe))
        is_similar = self.before.recipe.extent == self.recipe.extent and all(
            each.is_slider or each.path.startswith(_GRADUAL) for each in changed
        )
        return self.before.world if is_similar else None

    def world_with(self, shape: Shape) -> World | None:
        """The world whose things of this shape are shown."""
        if shape is Shape.PROP and self.borrows_props and self.before:
            return self.before.props
        return self.placed

    def footing(self, lender: World, points: Points) -> tuple[Mask, Floats]:
        """Which of its things are shown, and by how many metres the ground under each has risen.

        Those that are borrowed stay out of the water, and off new hills.
        """
        if self.scope > Scope.LAND:
            return np.ones(len(points), np.bool_), np.zeros(len(points))
        land = self.pipeline.land
        heights = land.elevation(points)
        rise = heights - lender.pipeline.land.elevation(points)
        is_level = abs(rise) < OTHER_GROUND * land.height_scale
        return is_level & (heights > land.water_level(points)), rise

    @property
    def settled(self) -> Settled:
        """What the next quick draft starts from."""
        return Settled(self.recipe, self.world, self.world_with(Shape.PROP) or self.world)

    def _can_borrow_valleys(self, lender: World) -> bool:
        eroded = ErosionStages.eroded.key
        is_new = eroded(lender.recipe) != eroded(self.world.recipe)
        return is_new and lender.recipe.erosion.strength == self.recipe.erosion.strength

    def _halved(self, size: int, samples: int, least: float = WORKING_SIZE) -> int:
        """The largest size a tile, up to this one, at which the map has no more samples."""
        tiles = self.recipe.layout.rows * self.recipe.layout.columns
        while size // 2 >= least and tiles * size**2 > samples:
            size //= 2
        return size


def quick_scope(before: Settled, recipe: Recipe) -> Scope:
    """The least that shows what has changed."""
    if before.recipe.scale.tile_width != recipe.scale.tile_width:
        return Scope.DRAFT  # Every position in metres has moved, so nothing can wait.
    if _differs(before, recipe, LandStages.biomes.key):
        return Scope.LAND
    return Scope.PLACES if _differs(before, recipe, placed_key) else Scope.DRAFT


def can_borrow_props(before: Settled, recipe: Recipe) -> bool:
    is_on_other_ground = _differs(before, recipe, SurfaceStages.ground.key)
    return before.recipe.props == recipe.props and not is_on_other_ground


def moves_gullies(before: Recipe, recipe: Recipe) -> bool:
    """Whether the land that they are cut into has changed. Endless land comes with its own."""
    return recipe.terrain.method != "endless" and PlaceStages.roads.key(
        before
    ) != PlaceStages.roads.key(recipe)


def needs_long_trials(before: Recipe | None, recipe: Recipe) -> bool:
    """Whether starts must be found again, and for too many players to try them during a drag."""
    is_new = before is None or PlayStages.starts.key(before) != PlayStages.starts.key(recipe)
    return recipe.players.count > 2 and is_new


def _differs(before: Settled | None, recipe: Recipe, key: Callable[[Recipe], Hashable]) -> bool:
    return before is not None and key(before.recipe) != key(recipe)
