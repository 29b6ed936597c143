"""The stages that finish the land: its gullies, the cuttings of its roads, and its cover.

They come after the roads. Nothing that is placed or measured reads them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from playground.core.arrays import Field
from playground.core.random import Stream, derive
from playground.core.resampling import resampled, stretched
from playground.core.shapes import Box
from playground.core.stages import stage
from playground.core.threads import banded, together
from playground.generators.detail.bounds import BOUNDED_FIELDS, Bounds, allowed_share, bounds_of
from playground.generators.detail.close_up import Relief, doublings, zoom_in
from playground.generators.detail.footings import level_footings
from playground.generators.detail.grading import grade_roads
from playground.generators.detail.gullies import Weathering, weather
from playground.generators.detail.levels import Level, doubled_to
from playground.generators.detail.masks import flow_mask, soft_saturate
from playground.generators.features.site import Mark
from playground.generators.landforms.windows import Window
from playground.generators.scatter.climbs import needed_grading
from playground.generators.terrain.cover import ROCK, cover_weights
from playground.generators.terrain.ground import at_samples
from playground.generators.terrain.noise import WORKING_SIZE, upsampled
from playground.generators.terrain.smoothing import blur, soften
from playground.generators.terrain.surface import CLEARANCE
from playground.pipeline.drawn import DrawnStages
from playground.pipeline.erosion import ErosionStages
from playground.pipeline.fields import FieldStages
from playground.pipeline.groundwork import GroundworkStages, groundwork_inputs
from playground.pipeline.heightfield import Heightfield
from playground.pipeline.land import LandStages
from playground.pipeline.methods import Method
from playground.pipeline.places import PlaceStages
from playground.pipeline.surface import SurfaceStages
from playground.recipe.model import Recipe
from playground.recipe.rules.parsing import Rule

# In working cells: the wear, and the deposit, that is half way to white in its mask.
_HALF_WEAR, _HALF_DEPOSIT = 0.12, 0.04
# What a valley's depth counts for in the wear, or valleys would drown out the gullies.
_VALLEYS = 0.08


def _bounding_rules(recipe: Recipe) -> tuple[tuple[Rule, ...], ...]:
    """For each layer of props that has any, its rules about what gullies change."""
    layers = (
        tuple(rule for rule in prop.rules if isinstance(rule, Rule) and rule.name in BOUNDED_FIELDS)
        for prop in recipe.props
    )
    return tuple(filter(None, layers))


@banded
def _lowered(plain: Field, terraces: Field | float, depth: Field | float) -> Field:
    return np.asarray(plain + terraces - depth)


@banded
def _change(heights: Field, plain: Field, roughness: Field) -> Field:
    return np.asarray(heights - plain + roughness)


@banded
def _taken_back(heights: Field, change: Field, share: Field) -> Field:
    return np.asarray(heights - change * share)


@banded
def _kept_ashore(heights: Field, plain: Field, shore: float) -> Field:
    """Detail lowers nothing below the shore."""
    return np.asarray(np.maximum(heights, plain.clip(-np.inf, shore)))


@dataclass(frozen=True, eq=False)
class DetailStages(Heightfield):
    method: Method
    erosion: ErosionStages
    drawn: DrawnStages
    land: LandStages
    surface: SurfaceStages
    places: PlaceStages
    fields: FieldStages
    groundwork: GroundworkStages

    def top_surface(self) -> Field:
        return self.surface.top()

    def _level(self, size: int) -> Level:
        scale, key = self.recipe.scale, derive(self._seed("terrain"), Stream.GULLIES)
        return Level(size, scale.height / scale.tile_width, key, self.recipe.layout.wrap)

    def _finer(self, field: Field) -> Field:
        return upsampled(field, len(self.surface.full.water), self.recipe.layout.wrap)

    @stage(SurfaceStages.ground, keep=False)
    def _free_mask(self) -> Field:
        """On the working grid: 0 at water and at all that is drawn, and 1 elsewhere."""
        ground = self.surface.ground
        is_dry = at_samples(ground.dry.astype(np.float32), ground.wrap) == 1
        is_exact = self.drawn.drawing.has(Mark.FIXED | Mark.GRADED | Mark.WALLED)
        return np.asarray(is_dry & ~is_exact, np.float32)

    @stage(_free_mask, PlaceStages.roads)
    def _natural_mask(self) -> Field:
        """The same, less what people or the brush have levelled, and the shores of lakes."""
        flatness = np.maximum(self.surface.working_land.levelling, self.drawn.sculpted.flatness)
        flatness = np.maximum(flatness, self.land.waters.by_lake(self.surface.ground.wrap))
        on_road = self.surface.ground.samples_in(self.places.roads.strokes)
        mask = np.asarray(self._free_mask * (1 - np.maximum(flatness, on_road)), np.float32)
        # Faded in, or its edge would show the working cells.
        return np.minimum(mask, np.square(blur(mask, 1, self.surface.ground.wrap)))

    @stage(_natural_mask)
    def _erodible_mask(self) -> Field:
        """The same, less what landforms keep from erosion."""
        share = self.erosion.landforms.erodibility
        return self._natural_mask if share is None else self._natural_mask * share

    @stage(SurfaceStages.full, _erodible_mask)
    def _sharper_terraces(self) -> Field | float:
        """The height that the strata's cliffs lost by being made on the working grid."""
        if not self.recipe.erosion.strata:
            return 0
        plain = self.erosion.unterraced
        lost = self.erosion.terraced(self._finer(plain)) - self._finer(self.erosion.terraced(plain))
        return lost * doubled_to(self._erodible_mask, len(lost))

    @stage(_sharper_terraces, "erosion")
    def _weathering(self) -> Weathering | None:
        gullies = self.recipe.erosion.share("gullies")
        if not gullies or self.recipe.terrain.tile_size == WORKING_SIZE:
            return None
        land, freedom = self.surface.full.heights, self._erodible_mask * np.float32(gullies)
        if self.recipe.erosion.strata:
            land = land + self._sharper_terraces
        found = weather(land, freedom, self._level(WORKING_SIZE))
        return Weathering(*map(self._symmetric, found))

    @property
    def _erosion_depth(self) -> Field | None:
        return self._weathering.erosion_depth if self._weathering else None

    @stage(_weathering, keep=False)
    def _gully_depth(self) -> Field | None:
        """The same, with the gullies that endless land came with."""
        own, cut = self._erosion_depth, self.land.layout.cut
        if cut is None:
            return own
        given = stretched(cut.gully_depths, self.surface.full.heights.shape)
        return given if own is None else own + given

    def _limits(self, layers: Sequence[Sequence[Rule]]) -> tuple[Bounds, Field]:
        """The bounds that props' rules set, and the roughness that may be taken back for them."""
        ground, plain = self.surface.ground, self.surface.full.heights
        bounds = bounds_of(layers, self.fields.cells_where, ground.wrap)
        if not self.method.adds_roughness:
            return bounds, np.zeros_like(plain)
        roughness = plain - self._finer(ground.heights)
        return bounds, roughness * doubled_to(self._free_mask, len(plain))

    def _held_to(self, heights: Field, bounds: Bounds, roughness: Field) -> Field:
        """Takes back the detail that would undo a rule where props may stand."""
        change = _change(heights, self.surface.full.heights, roughness)
        shares = allowed_share(heights, change, bounds, self.surface.ground, self.height_scale)
        return _taken_back(heights, change, doubled_to(1 - shares, len(heights)))

    def _grading(self, heights: Field) -> Field:
        """On the working grid: as asked, but in full where detail would make a road too steep."""
        ground, asked = self.surface.ground, np.float32(self.recipe.towns.grading)
        if asked == 1:
            return np.ones_like(ground.heights)
        lines, road_scale = self.places.roads.generated, self.recipe.towns.road_scale
        needed = needed_grading(lines, ground, heights, self.height_scale, road_scale)
        return np.maximum(asked, needed)

    @stage(_weathering, _bounding_rules, "towns.grading", groundwork_inputs)
    def heights(self) -> Field:
        """Float32, in units where a plain lies at 0.35. Never clipped."""
        recipe, plain, lines = self.recipe, self.surface.full.heights, self.places.roads.generated
        has_detail = (
            self.method.adds_roughness or recipe.erosion.share("gullies") or recipe.erosion.strata
        )
        layers = _bounding_rules(recipe) if has_detail and self.spacing < self.cell_width else ()
        depth, limits = together(
            lambda: self._erosion_depth, lambda: layers and self._limits(layers)
        )
        middles, radii = self.groundwork.footings
        if depth is None and not (lines or layers or recipe.erosion.strata or len(radii)):
            return plain
        heights = _lowered(plain, self._sharper_terraces, 0 if depth is None else depth)
        if limits:
            heights = self._held_to(heights, *limits)
        if lines and (grading := self._grading(heights)).any():
            mask = doubled_to(self._free_mask * grading, len(plain))
            grade_roads(heights, mask, lines, recipe.towns, self.surface.ground)
        if len(radii):
            water, wrap = self.surface.full.water, recipe.layout.wrap
            level_footings(heights, water, middles / self.spacing, radii / self.spacing, wrap)
        heights = _kept_ashore(heights, plain, recipe.water.sea_level + CLEARANCE)
        return self._snapped(self._joined(heights))

    def relief(self, box: Box | None = None, pixel: float = np.inf) -> Relief:
        land = Relief(self.heights, self.spacing, self._gully_depth)
        if box is None or not (times := doublings(self.spacing, pixel)):
            return land
        gullies = self.recipe.erosion.share("gullies")
        level = self._level(self.recipe.terrain.tile_size)
        land, (rows, columns) = land.around(box, level.wrap)
        step = level.size // WORKING_SIZE
        mask = self._natural_mask if self.land.layout.cut else self._erodible_mask
        # Where a sample lies between working ones, it takes the least of their masks.
        corners = (
            mask[(rows + down) // step, (columns + across) // step]
            for down in (0, step - 1)
            for across in (0, step - 1)
        )
        if gullies and land.erosion_depth is None:
            land = replace(land, erosion_depth=np.zeros_like(land.heights))
        land = zoom_in(land, np.min([*corners], axis=0), gullies, level, box, times)
        return self._with_closer_forms(land, times) if self.erosion.landforms.layers else land

    def _with_closer_forms(self, land: Relief, doublings: int) -> Relief:
        window, step = Window.of(land.heights, land.top, land.left), land.spacing / self.cell_width
        x, y = (
            np.arange(window.left, window.right, dtype=np.float64) * step,
            np.arange(window.top, window.bottom, dtype=np.float64) * step,
        )
        if self.recipe.layout.wrap:
            x %= self._natural_mask.shape[1] - 1
        mask = resampled(self._natural_mask * ~self.surface.working_land.silted, x, y).clip(0, 1)
        detail = self.erosion.landforms.closer_detail(doublings, window)
        return replace(land, heights=land.heights + detail * mask)

    @stage(heights, LandStages.moisture, "cover", "scale")
    def cover(self) -> Field:
        """For each sample, the weights of sand, grass, dry grass, rock and snow. They sum to 1."""
        recipe, steepness = self.recipe, self.recipe.scale.height / self.spacing
        moisture, warmth = self._finer(self.land.moisture), self.land.layout.warmth
        if self.land.layout.is_evenly_warm:
            warmth = np.full((1, self.heights.shape[1]), warmth[0, 0])
        else:
            warmth = self._finer(warmth)
        depth = self._gully_depth
        weights = cover_weights(self.heights, moisture, warmth, depth, steepness, recipe)
        return self._snapped(np.moveaxis(self._joined(weights), 0, -1))

    @stage(cover)
    def _masks(self) -> tuple[Field, ...]:
        recipe, cell = self.recipe, self.cell_width / self.height_scale
        valleys = self.erosion.landforms.heights - self.erosion.eroded
        silt = self.land.waters.heights - self.drawn.drawing.land
        worn, deposit = (
            self._finer(soften(each.clip(0), recipe.layout.wrap)).clip(0)
            for each in (valleys * np.float32(_VALLEYS), silt)
        )
        if weathering := self._weathering:
            worn, deposit = worn + weathering.erosion_depth.clip(0), deposit + weathering.deposit
        level = self._level(recipe.terrain.tile_size)
        flow = flow_mask(self.heights, self.surface.full.water, level)
        wear = soft_saturate(worn, _HALF_WEAR * cell)
        masks = flow, wear, soft_saturate(deposit, _HALF_DEPOSIT * cell)
        return tuple(map(self._copied, masks))

    @property
    def masks(self) -> dict[str, Field]:
        """Flow, wear, deposit and rock, from 0 to 1, each with the shape of `heights`."""
        flow, wear, deposit = self._masks
        return {"flow": flow, "wear": wear, "deposit": deposit, "rock": self.cover[..., ROCK]}
