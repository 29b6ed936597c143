"""A new seed for a recipe."""

import secrets

from playground.pipeline.chunks import ChunkMaker
from playground.pipeline.cut_recipes import home_of
from playground.recipe.model import Recipe
from playground.render.endless.canvas import EndlessCanvas, draft_level
from playground.render.viewport import Viewport

# Few enough digits to type.
_SEEDS = 1_000_000
_MOST_TRIES, _LEAST_DRY = 12, 0.2


def another_seed(recipe: Recipe) -> int:
    """Endless land is half ocean, so there it skips seeds whose first view has little land."""
    for _ in range(_MOST_TRIES):
        seed = (recipe.seed + 1 + secrets.randbelow(_SEEDS - 1)) % _SEEDS
        if not recipe.is_endless or _has_land(recipe.with_changes({"seed": seed})):
            break
    return seed


def _has_land(recipe: Recipe) -> bool:
    maker, home = ChunkMaker(recipe), home_of(recipe)
    canvas = EndlessCanvas(maker, Viewport.of(home, 32), draft_level(maker, home), True, False)
    return canvas.dry_share >= _LEAST_DRY
