"""The order of valleys that join."""

from collections.abc import Sequence

from playground.core.arrays import Points
from playground.core.shapes import lengths
from playground.generators.features.lines import curve_through
from playground.recipe.rules.fields import AREA
from playground.recipe.sections.land import Layout
from playground.recipe.sections.landforms import Landform, PathLandform

# In tiles: the distance between the points of a valley's line.
_STEP = 0.125


def tributaries_first(
    steps: Sequence[Landform], layout: Layout, tile_width: float
) -> tuple[Landform, ...]:
    """A valley that ends in an earlier one goes before it, or it would dig a pit in that floor.

    One whose rules name an area keeps its place, since that area must be made first.
    """
    tiling, ordered = layout.tiling, list[Landform]()
    lines: dict[PathLandform, Points] = {}
    for step in steps:
        place = len(ordered)
        if isinstance(step, PathLandform) and step.is_valley:
            line = curve_through(step.path_on(tiling.width, tiling.height), _STEP)
            mouths = layout.symmetry_in_tiles.images(line[-1:])
            # A valley winds, so its walls lie up to about its width from its line.
            joined = [
                valley
                for valley, own in lines.items()
                if lengths(tiling.offsets(mouths, own)).min() * tile_width < valley.width
            ]
            if joined and not any(rule.name.startswith(AREA) for rule in step.rules):
                place = min(map(ordered.index, joined))
            lines[step] = line
        ordered.insert(place, step)
    return tuple(ordered)
