"""The dialog that previews a heightmap, and asks for what its file does not say."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from playground.app.panels.uploaded import as_file
from playground.app.state.connection import Connection
from playground.app.state.labels import OPTIONS, with_labels
from playground.core.cancelling import checkpoint
from playground.core.images import encode_png
from playground.core.pixels import unpacked
from playground.core.resampling import stretched
from playground.core.text import tr
from playground.importers.elevation.files import RawLayout
from playground.importers.elevation.fitting import changes_for
from playground.importers.elevation.importing import on_land
from playground.importers.elevation.land import Land, read_land, span_in
from playground.importers.elevation.refitting import before_import
from playground.recipe.model import Recipe
from playground.render.relief import Gradient, flood, light
from playground.render.sun import AFTERNOON, Sun
from playground.render.viewport import Viewport

_PREVIEW_SIZE = 420
_LAND = Gradient(((0, "#8fb56f"), (0.35, "#b5b579"), (0.7, "#a8937a"), (1, "#f1f1f1")))

Form = dict[str, Any]
"""The dialog's values, by the names of the options of `import_heightmap`. A blank is None."""


class ImportDialog:
    """For one file, which is read again only when a way of reading it changes."""

    def __init__(self, connection: Connection, name: str, content: bytes) -> None:
        self._connection, self._name, self._content = connection, name, content
        self._last: tuple[object, Land] | None = None

    def preview(self, form: Form, recipe: Recipe) -> None:
        recipe = before_import(recipe)
        with self._revealing_options():
            own = self._read(form)
            land = _measured(own, form, recipe)
        checkpoint()
        known, (rows, columns) = land.dimensions, land.heights.shape
        low, high = known.span or span_in(recipe)
        shore = recipe.water.sea_level * recipe.scale.height if known.shore is None else known.shore
        size = known.size or _usual_size(land, recipe)
        terraces = land.terrace_notes
        notes = land.notes + terraces * (not form["smooth_terraces"])
        picture, sea_share = _shaded(land, size, (shore - low) / (high - low or 1))
        summary = tr(
            "{columns:,} × {rows:,} samples: {width} × {length}, from {low:,.0f} to {high:,.0f} m, "
            "{sea:.0%} sea.",
            columns=columns,
            rows=rows,
            width=_length(size[0]),
            length=_length(size[1]),
            low=low,
            high=high,
            sea=sea_share,
        )
        asked = [
            *["metres_wide", "flip"] * (own.dimensions.size is None),
            *["lowest", "highest"] * (own.dimensions.span is None),
            *["smooth_terraces"] * bool(terraces),
            "shore",
        ]
        usual = {"metres_wide": size[0], "lowest": low, "highest": high, "shore": shore}
        status = {"text": with_labels(" ".join([summary, *notes])), "ready": True}
        fields = {"asked": asked, "usual": usual}
        self._connection.show({"import": status, "import-preview": picture, "import-form": fields})

    def imported(self, form: Form, recipe: Recipe) -> Recipe:
        with self._revealing_options():
            land = _measured(self._read(form), form, before_import(recipe))
        return on_land(recipe, land.smoothed() if form["smooth_terraces"] else land)

    def _read(self, form: Form) -> Land:
        layout = RawLayout(form["width"], form["depth"], form["byte_order"])
        flip, fills, encoding = form["flip"] or None, form["fill_no_data"], form["encoding"]
        options = layout, flip, fills, encoding
        if (last := self._last) is None or last[0] != options:
            self._connection.show({"import": {"text": tr("Reading"), "done": 0}})
            with as_file(self._name, self._content) as path:
                last = self._last = options, read_land(path, layout, flip, fills, encoding)
        return last[1]

    @contextmanager
    def _revealing_options(self) -> Iterator[None]:
        """If an error names options, show their controls."""
        try:
            yield
        except ValueError as error:
            asked = [option for option in OPTIONS if f"`{option}`" in str(error)]
            self._connection.show({"import-form": {"asked": asked, "usual": {}}})
            raise


def _measured(land: Land, form: Form, recipe: Recipe) -> Land:
    return land.measured(
        recipe, form["metres_wide"], form["lowest"], form["highest"], form["shore"]
    )


def _usual_size(land: Land, recipe: Recipe) -> tuple[float, float]:
    changes = changes_for(land.heights.shape, land.dimensions, recipe)
    tile = recipe.scale.tile_width
    return changes["layout.columns"] * tile, changes["layout.rows"] * tile


def _length(metres: float) -> str:
    return f"{metres:,.0f} m" if metres < 10_000 else f"{metres / 1000:,.1f} km"


def _shaded(land: Land, size: tuple[float, float], shore: float) -> tuple[bytes, float]:
    """A picture, and its share of sea. `shore` is 0 at the lowest ground and 1 at the highest."""
    view, heights = Viewport.whole(size, _PREVIEW_SIZE), land.heights
    small = stretched(heights, (max(view.rows, 2), max(view.columns, 2)))
    small = (small - heights.min()) / np.float32(np.ptp(heights) or 1)
    pixels = _LAND.colour(small, min(max(shore, 0), 0.99), 1)
    light(pixels, small, 40, Sun.at(AFTERNOON))
    is_sea = small < shore
    # A flat sea is given some depth, or it would have the colour of foam.
    level = np.where(is_sea, np.maximum(shore, small + 0.03), shore).astype(np.float32)
    flood(pixels, small, level, np.ones_like(small), pixel=1)
    return encode_png(unpacked(pixels)), float(is_sea.mean())
