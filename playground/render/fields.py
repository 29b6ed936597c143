"""Fields as pictures: a scale of colours over faint relief, or for the biomes a colour each."""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Field, Packed
from playground.core.images import as_hex, ramp, rgba
from playground.core.pixels import packed, unpacked
from playground.core.text import tr
from playground.generators.terrain.biomes import NO_BIOME
from playground.pipeline.pipeline import Pipeline
from playground.recipe.labels import item_label
from playground.recipe.model import Recipe
from playground.recipe.rules.fields import FIELDS
from playground.recipe.sections.biomes import as_shown
from playground.render.canvas import Canvas
from playground.render.legends import Legend
from playground.render.lines import draw_shores
from playground.render.relief import Gradient, light

_NO_BIOME_COLOUR = "#b9bcb4"
_WARM = Gradient(
    ((0, "#3b3a8f"), (0.25, "#5c9bd1"), (0.46, "#eef3f0"), (0.7, "#f5c25c"), (1, "#b3261e"))
)
_WET = Gradient(
    ((0, "#a8742f"), (0.3, "#e6d5a0"), (0.5, "#d3e6cf"), (0.75, "#57aaa3"), (1, "#1b4f86"))
)
_GREEN = Gradient(((0, "#f4f1df"), (0.1, "#c5dca0"), (1, "#14592f")))
_DEEP = Gradient(((0, "#f4f1df"), (0.01, "#bfe3ea"), (1, "#173f7a")))
_HIGH = Gradient(((0, "#f4f1df"), (0.15, "#f0d28c"), (0.5, "#d9803f"), (1, "#6b2016")))
_FAR = Gradient(
    ((0, "#46286e"), (0.12, "#3d6aa5"), (0.35, "#4fb0a0"), (0.7, "#cfe08a"), (1, "#fbf6dc"))
)


@dataclass(frozen=True)
class FieldScale:
    name: str
    gradient: Gradient
    ends: tuple[float, float] | None = None
    """Without them it runs from 0 to the map's greatest."""

    def colours(self, canvas: Canvas) -> Packed:
        values, low, high = self._values(canvas.pipeline)
        return _outlined(self.gradient.colour(canvas.at_pixels(values), low, high), canvas)

    def legend(self, pipeline: Pipeline) -> Legend:
        _, low, high = self._values(pipeline)
        labels = f"{low:,g}", f"{(low + high) / 2:,g}", f"{high:,g} {tr(FIELDS[self.name].unit)}"
        return Legend(list(self.gradient.stops), list(zip((0, 0.5, 1), labels, strict=True)))

    def _values(self, pipeline: Pipeline) -> tuple[Field, float, float]:
        """A distance to something that the map lacks is shown as the farthest."""
        values = pipeline.relations.fields.field(self.name)
        if self.ends:
            return values, *self.ends
        greatest = float(f"{values.max(where=np.isfinite(values), initial=1):.2g}")
        return np.minimum(values, np.float32(greatest)), 0, greatest


SCALES = (
    FieldScale("temperature", _WARM, (-30, 34)),
    FieldScale("rain", _WET, (0, 2)),
    FieldScale("moisture", _WET, (-0.5, 1.5)),
    FieldScale("forest", _GREEN, (0, 1)),
    FieldScale("depth", _DEEP),
    FieldScale("prominence", _HIGH),
    FieldScale("reachable", _GREEN, (0, 1)),
    *(FieldScale(name, _FAR) for name in FIELDS if name.startswith("to_")),
)


def biome_swatches(recipe: Recipe) -> list[str]:
    """A colour for each biome, and last the one for none."""
    mixed = (ramp([each.dry_colour, each.colour], 0.6)[:3] for each in as_shown(recipe.biomes))
    return [*(as_hex(colour.tolist()) for colour in mixed), _NO_BIOME_COLOUR]


def biome_colours(canvas: Canvas) -> Packed:
    pipeline = canvas.pipeline
    columns, rows = (
        (at / pipeline.cell_width).round().astype(np.intp) for at in canvas.viewport.pixel_centres()
    )
    found = pipeline.land.biomes.take(rows, 0, mode="clip").take(columns, 1, mode="clip")
    table = packed(np.array([rgba(colour) for colour in biome_swatches(pipeline.recipe)]))
    return _outlined(table.take(found), canvas)


def biome_legend(pipeline: Pipeline) -> Legend:
    names, colours = pipeline.recipe.biome_names, biome_swatches(pipeline.recipe)
    counts = np.bincount(pipeline.land.biomes[::2, ::2].ravel() - NO_BIOME)[-NO_BIOME:]
    present = np.flatnonzero(counts > 1)
    swatches = [(item_label("biomes", names[number]), colours[number]) for number in present]
    return Legend(swatches=swatches or [(tr("no biome"), _NO_BIOME_COLOUR)])


def _outlined(ground: Packed, canvas: Canvas) -> Packed:
    """A field has values on the water too, so only the shores are drawn."""
    light(ground, canvas.surface, 0.2 * canvas.steepness, canvas.sun)
    draw_shores(unpacked(ground), canvas)
    return ground
