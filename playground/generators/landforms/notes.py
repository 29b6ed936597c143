"""In words, a landform that could not be made as the recipe asks."""

from collections.abc import Iterator, Sequence

from playground.core.text import tr
from playground.generators.landforms.forming import AREA, Patch
from playground.generators.landforms.placing import Placement
from playground.recipe.labels import item_label
from playground.recipe.sections.landforms import Landform, PlacedLandform


def landform_notes(step: Landform, placement: Placement, patches: Sequence[Patch]) -> Iterator[str]:
    name = item_label("landforms", step.name)
    if isinstance(step, PlacedLandform) and placement.spots < step.count:
        yield tr(
            "There is room for {found:,} of the {count:,} of {name}.",
            found=placement.spots,
            count=step.count,
            name=name,
        )
    elif not any(patch.planes[AREA].any() for patch in patches):
        yield tr("{name} lies nowhere on the map, or is held to no ground there.", name=name)
