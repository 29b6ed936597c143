"""A frame of endless land, which is drawn from chunks and has no world."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from playground.app.state.frame import DRAFT_PIXELS, MOST_PIXELS, Frame, Priority
from playground.app.state.plan import Plan, Scope
from playground.core.arrays import Points
from playground.core.lazy import cached_property
from playground.core.shapes import Box
from playground.core.text import tr
from playground.generators.dungeon.generation import build_dungeon
from playground.generators.dungeon.model import Dungeon
from playground.generators.endless.form_settings import spacing_for
from playground.generators.endless.units import FARTHEST
from playground.pipeline.chunks import ChunkMaker
from playground.pipeline.cut_recipes import centred_on, home_of
from playground.pipeline.mosaics import entrances_near
from playground.recipe.endless import land_inputs
from playground.recipe.model import Recipe
from playground.render.endless.canvas import EndlessCanvas, draft_level, level_for
from playground.render.viewport import Viewport

# Each spot that is tried for an entrance costs a chunk.
_MOST_TRIES = 24
# How many times closer and farther than the first view a zoom may go.
_ZOOMS = 400, 200


def frame_type(recipe: Recipe) -> type[Frame]:
    return EndlessFrame if recipe.is_endless else Frame


@dataclass(frozen=True)
class EndlessFrame(Frame):
    @cached_property
    def plan(self) -> Plan:
        scope = Scope.LAND if self.before else Scope.DRAFT if self.draft else Scope.FULL
        return Plan(self.recipe, scope, None, False, True, False, None, self.memo)

    @cached_property
    def land_key(self) -> Hashable:
        return land_inputs(self.recipe), self.recipe.art.textures

    @cached_property
    def maker(self) -> ChunkMaker:
        return self.memo.get(ChunkMaker, self.land_key, lambda: ChunkMaker(self.recipe))

    @property
    def recipe_here(self) -> Recipe:
        return centred_on(self.recipe, self.box) if self.camera.box else self.recipe

    def warm(self) -> None:
        """The readout uses the chunks that were drawn."""

    @property
    def bounds(self) -> dict[str, Any]:
        home = home_of(self.recipe)
        subject = f"endless {np.divide(home, self.recipe.scale.tile_width).round(3).tolist()}"
        unit, reach = self.recipe.scale.tile_width, FARTHEST * self.maker.spacing(0)
        return {"bounds": home, "subject": subject, "unit": unit, "zooms": _ZOOMS, "reach": reach}

    @cached_property
    def box(self) -> Box:
        """What is in view. At the plane's end it stops short."""
        (left, top, right, bottom), size = home_of(self.recipe), self.camera.sizes["heightmap"]
        half = np.multiply(size, (right - left) / min(size) / 2)
        middle = np.array([left + right, top + bottom]) / 2
        return self.maker.on_plane(
            self.camera.box or np.append(middle - half, middle + half).tolist()
        )

    def viewport(self, plot: str) -> Viewport:
        whole = Viewport.of(self.box, max(self.camera.sizes[plot]))
        return whole.at_most(DRAFT_PIXELS if self.draft else MOST_PIXELS)

    def screen_pixel(self, plot: str) -> float:
        return (self.box[2] - self.box[0]) / self.camera.sizes[plot][0] * self.camera.density

    def framing(self, plot: str) -> Hashable:
        return self.box, self.camera.sizes[plot], self.camera.density

    @cached_property
    def level(self) -> int:
        """Of the finished picture of the land."""
        whole = Viewport.of(self.box, max(self.camera.sizes["heightmap"]))
        return level_for(self.maker, whole.at_most(MOST_PIXELS))

    def land_under(self, viewport: Viewport, level: int | None = None) -> EndlessCanvas:
        """All the plots of a draft share one chunk."""
        if self.draft:
            return EndlessCanvas(
                self.maker, viewport, draft_level(self.maker, self.box), True, False
            )
        return EndlessCanvas(self.maker, viewport, self.level if level is None else level, True)

    @property
    def entrance_key(self) -> Hashable:
        return self.land_key, self.box

    @property
    def entrances(self) -> list[tuple[Points, int]]:
        """Their positions and seeds, the nearest to the middle first. From afar, only that one."""
        return self.memo.get("entrances", self.entrance_key, self._find_entrances)

    def _find_entrances(self) -> list[tuple[Points, int]]:
        low, high = np.reshape(self.box, (2, 2))
        count = self.recipe.entrances.count
        spots = count and np.square((high - low) / spacing_for(count, self.recipe)).sum()
        near = partial(entrances_near, self.maker, (low + high) / 2)
        in_view = list(near(int(spots))) if spots <= _MOST_TRIES else []
        return in_view or list(islice(near(_MOST_TRIES), 1))

    @property
    def entrance(self) -> tuple[Points | None, int]:
        """The one that was clicked, while it is near, or else the nearest. It goes by its seed."""
        clicked = [each for each in self.entrances if each[1] == self.view_state.entrance]
        return next(iter(clicked or self.entrances), (None, self.recipe.seed))

    @property
    def dungeon_key(self) -> Hashable:
        return self.entrance_key, self.view_state.entrance, self.recipe.dungeon

    @property
    def dungeon_priority(self) -> Priority:
        """Looking for entrances takes several chunks, which the picture must not wait for."""
        return Priority.NOW if self.memo.holds("entrances", self.entrance_key) else Priority.LATE

    @cached_property
    def dungeon(self) -> Dungeon:
        seed, rules = self.entrance[1], self.recipe.dungeon
        return self.memo.get(Dungeon, (seed, rules), lambda: build_dungeon(rules, seed, 0))

    @property
    def dungeon_title(self) -> str:
        if self.entrance[0] is None:
            return tr("a sample, with no entrance near")
        return tr("seed {seed}", seed=self.entrance[1])
