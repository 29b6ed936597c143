"""Everything that stands on the map, as the rows of one table."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from playground.core.tables import rows_of
from playground.exporters.content.axes import Axes
from playground.exporters.content.landscape import Landscape
from playground.scene.kinds import Kind, kinds_of
from playground.scene.placement import poses_of

COLUMNS = (
    *("kind", "variant", "x", "y", "z", "rotation", "width", "depth", "height"),
    *("up_x", "up_y", "up_z", "sink", "model"),
)


def object_rows(
    landscape: Landscape, axes: Axes, kinds: Iterable[Kind] | None = None
) -> Iterator[tuple[Any, ...]]:
    """A row of `COLUMNS` for each object, standing on the exported ground."""
    length = landscape.world.recipe.extent[1]
    for kind in kinds or kinds_of(landscape.world.recipe):
        for each in kind.place(landscape.world.pipeline).batches():
            places = axes.place(each.points, landscape.elevation(each.points), length)
            ups, sinks = poses_of(landscape.grid, each)
            turns, sizes = axes.yaws(each.headings), each.sizes * axes.scale
            numbers = np.column_stack([places, turns, sizes, axes.convert(ups), sinks * axes.scale])
            names, models = np.full(len(places), kind.name), landscape.model_names.worn_by(each)
            yield from rows_of(names, each.labels, *numbers.round(4).T, models)
