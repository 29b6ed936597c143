"""What a recipe may not ask of endless land, since it needs a map with edges."""

from playground.core.checks import one_of
from playground.core.text import tr
from playground.generators.endless.model import RULE_FIELDS
from playground.generators.endless.settings import distance_asked
from playground.generators.endless.units import LONGEST_REACH, SAMPLES_A_TILE
from playground.recipe.errors import RecipeError
from playground.recipe.model import Recipe
from playground.recipe.sections.biomes import Biome
from playground.recipe.sections.props import Prop

# These must have their defaults.
_OF_A_MAP = (
    *("terrain.method", "layout.pattern", "layout.by_tile", "layout.wrap", "layout.symmetry"),
    *("layout.margin", "painting.strokes", "painting.biomes", "painting.heights", "landforms"),
    *("arena.style", "features", "erosion.strata", "smoothing.range", "forest.mask"),
    *("forest.strokes", "towns.drawn", "ruins.curve", "players.placed", "supply.placed"),
)
_OF_A_LAYER = "prefer", "per_start", "faces", "levels_ground", "has_path", "is_entrance"
_BY_HAND = "strokes", "placed"
# In samples of level 0. It bounds what a chunk can hold.
_LEAST_SPACING = 1


def check_endless(recipe: Recipe) -> None:
    usual = Recipe()
    paths = [path for path in _OF_A_MAP if recipe.value(path) != usual.value(path)]
    paths += ["reshape"] if recipe.reshape else []
    for number, prop in enumerate(recipe.props):
        paths += [
            f"props.{number}.{name}" for name in _OF_A_LAYER + _BY_HAND if getattr(prop, name)
        ]
    if paths:
        raise RecipeError(
            tr("Endless land cannot use {names}. Leave it at its default.", names=", ".join(paths))
        )
    sample = recipe.scale.tile_width / SAMPLES_A_TILE
    items: list[Biome | Prop] = [*recipe.biomes, *recipe.props]
    for item in items:
        for rule in item.rules:
            if rule.name not in RULE_FIELDS or distance_asked(rule) > LONGEST_REACH * sample:
                raise RecipeError(
                    tr(
                        "Endless land cannot use the rule {rule} of {name}. Its rules may use "
                        "{fields}, and distances of up to {metres:g} m.",
                        rule=rule.text,
                        name=item.name,
                        fields=one_of(RULE_FIELDS),
                        metres=LONGEST_REACH * sample,
                    )
                )
    spacings = {f"props.{number}.spacing": each.spacing for number, each in enumerate(recipe.props)}
    for path, spacing in {"forest.radius": recipe.forest.radius, **spacings}.items():
        if spacing < _LEAST_SPACING * sample:
            text = tr(
                "On endless land, {name} must be at least {metres:g} m.", name=path, metres=sample
            )
            raise RecipeError(text)
