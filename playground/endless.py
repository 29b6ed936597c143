"""Land with no edge."""

from typing import Any

from numpy.typing import ArrayLike

from playground.core.arrays import Picture
from playground.core.checks import number, rectangle, whole_number
from playground.core.images import encode_png
from playground.core.progress import announced
from playground.core.shapes import Box
from playground.generators.dungeon.generation import build_dungeon
from playground.generators.dungeon.model import Dungeon
from playground.generators.endless.units import CHUNK, COARSEST, FARTHEST
from playground.pipeline.areas import Area
from playground.pipeline.chunks import Chunk, ChunkMaker
from playground.pipeline.cut_recipes import cut_recipe, home_of, whole_land
from playground.recipe.endless import default_needed
from playground.recipe.errors import RecipeError
from playground.recipe.model import Recipe, as_recipe
from playground.recipe.presets.catalogue import preset
from playground.render.endless.flat import draw_endless
from playground.render.sun import AFTERNOON, Sun
from playground.render.viewport import Viewport
from playground.world import MAX_PIXELS


class Endless:
    """The endless land of a recipe, or of the preset `endless`. Threads may share it.

    >>> chunk = Endless().chunk(-3, 40_000)
    >>> chunk.box, chunk.heights.shape
    ((-768.0, 10240000.0, -512.0, 10240256.0), (257, 257))
    """

    def __init__(self, recipe: Recipe | None = None) -> None:
        recipe = as_recipe(preset("endless") if recipe is None else recipe)
        if recipe.terrain.method not in ("blended", "endless"):
            raise RecipeError(default_needed(["terrain.method"]))
        if recipe.terrain.method == "blended":
            recipe = recipe.with_changes({"terrain.method": "endless", "endless.cut": False})
        self.maker = ChunkMaker(recipe if recipe.is_endless else whole_land(recipe))

    @property
    def recipe(self) -> Recipe:
        return self.maker.recipe

    @announced("Making a chunk")
    def chunk(self, column: int, row: int, level: int = 0) -> Chunk:
        """Each level's chunks are twice as wide as the last's, with as many samples."""
        level = whole_number("level", level, 0, COARSEST)
        limit = max(FARTHEST // CHUNK >> level, 1)
        column, row = (
            whole_number(name, value, -limit, limit - 1)
            for name, value in (("column", column), ("row", row))
        )
        return self.maker.chunk(column * CHUNK, row * CHUNK, level)

    def dungeon(self, seed: int) -> Dungeon:
        """Of the entrance that has this seed."""
        return build_dungeon(self.recipe.dungeon, whole_number("seed", seed, 0, 2**32 - 1), 0)

    @announced("Drawing the land")
    def picture(
        self, size: int = 720, *, box: ArrayLike | None = None, hour: float = AFTERNOON
    ) -> Picture:
        """RGBA, `size` pixels along its longer side. `box` is its left, top, right and bottom."""
        sides = self.checked_box(box)
        viewport = Viewport.of(sides, whole_number("size", size, 1, MAX_PIXELS))
        return draw_endless(self.maker, viewport, Sun.at(number("hour", hour, 0, 24)))

    def area(self, box: ArrayLike | None, level: int = 0) -> Area:
        """A box's samples, to be made a block at a time. `dataset` and `export` are built on it."""
        sides = self._on_plane(box)
        return Area.of(self.maker, sides, whole_number("level", level, 0, COARSEST))

    def dataset(self, box: ArrayLike, level: int = 0) -> Any:
        """A lazy `xarray.Dataset` on Dask, with heights, water and biomes by y and x in metres."""
        return self.area(box, level).dataset()

    def cut(self, box: ArrayLike) -> Recipe:
        """The recipe of a map with this box's ground and water. Its origin is the box's corner."""
        return cut_recipe(self.recipe, self._on_plane(box))

    def checked_box(self, box: ArrayLike | None) -> Box:
        """With none, it is the land round the recipe's `endless.x` and `y`."""
        return home_of(self.recipe) if box is None else self._on_plane(box)

    def _on_plane(self, box: Any) -> Box:
        farthest = FARTHEST * self.maker.spacing(0)
        return rectangle("box", box, (2 * farthest, 2 * farthest), start=-farthest)

    def __repr__(self) -> str:
        return f"<Endless land of seed {self.recipe.seed}>"

    def _repr_png_(self) -> bytes:
        return encode_png(self.picture())
