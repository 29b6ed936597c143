"""The land before erosion: the method's own, with landforms, drawn ridges and any rim of sea."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Field, Mask, Tiles
from playground.core.random import Stream, derive, layer_seed
from playground.core.stages import recalled, stage
from playground.generators.arena.pinning import arena_inputs
from playground.generators.features.ridges import raise_ridges
from playground.generators.features.traces import traces_of
from playground.generators.landforms.effects import area_of, dry_ground, erodibility_of, springs_of
from playground.generators.landforms.forming import (
    Environment,
    HeightWindow,
    Patch,
    apply,
    patches_of,
)
from playground.generators.landforms.holding import allowed_ground
from playground.generators.landforms.joining import tributaries_first
from playground.generators.landforms.placing import Placement, Placer, everywhere
from playground.generators.landforms.refining import Refining
from playground.generators.landforms.windows import Window, enlarged
from playground.generators.terrain.climate import temperatures, wind_direction
from playground.generators.terrain.fractal import tiles_by_height
from playground.generators.terrain.ground import any_corner, degrees_of
from playground.generators.terrain.noise import WORKING_SIZE
from playground.generators.terrain.patterns import with_twins
from playground.generators.terrain.rim import sunk_at_rim
from playground.generators.terrain.sea import find_sea
from playground.pipeline.layout import LayoutStages
from playground.pipeline.methods import METHOD_INPUTS, Method
from playground.pipeline.part import Part
from playground.recipe.endless import own_landforms
from playground.recipe.model import Recipe
from playground.recipe.parameters import memoised
from playground.recipe.rules.fields import AREA, FieldRule
from playground.recipe.rules.parsing import Rule
from playground.recipe.sections.arena import has_arena
from playground.recipe.sections.landforms import DRIEST, Landform


class Applied(NamedTuple):
    """What one landform has done, on the working grid."""

    step: Landform
    placement: Placement
    patches: tuple[Patch, ...]


class Formed(NamedTuple):
    before: Field
    """The land that the landforms start from, which is symmetric."""
    after: Field
    layers: tuple[Applied, ...]


def _reshaping(recipe: Recipe) -> Hashable:
    return recipe.reshape and (recipe.reshape, recipe.scale)


@memoised
def _steps(recipe: Recipe) -> tuple[Landform, ...]:
    own = own_landforms(recipe)
    steps = [each for each in recipe.landforms if each.enabled and each not in own]
    return tributaries_first(steps, recipe.layout, recipe.scale.tile_width)


def _environment_inputs(recipe: Recipe) -> Hashable:
    """What any landform may read besides the land."""
    if not (steps := _steps(recipe)):
        return ()
    is_by_warmth = any(rule.name == "temperature" for each in steps for rule in each.rules)
    warmth = is_by_warmth and (recipe.climate, recipe.cover.plains)
    return recipe.scale, recipe.water.sea_level, wind_direction(recipe.climate), warmth


def _arena(recipe: Recipe) -> Hashable:
    """Stages run on the pinned recipe, but the app asks for their keys with the user's own."""
    return has_arena(recipe) and arena_inputs(recipe)


def _ridges(recipe: Recipe) -> Hashable:
    ridges = tuple(each for each in recipe.features if each.kind == "ridge")
    return ridges and (ridges, recipe.scale)


def _sea_at_rim(recipe: Recipe) -> Hashable:
    return () if recipe.layout.symmetry_in_tiles.is_exact else (recipe.water.sea_level,)


@dataclass(frozen=True, eq=False)
class LandformStages(Part):
    layout: LayoutStages
    method: Method

    @stage(*METHOD_INPUTS, _reshaping, keep=False)
    def _reshaped(self) -> Field:
        return self._with_reshape(self.method.natural_land())

    @stage(_reshaped, _environment_inputs, _steps, _arena, keep=False)
    def _formed(self) -> Formed:
        """Each layer is cached by the landforms up to it, so an edit leaves the earlier ones."""
        before = self._symmetric(self._reshaped)
        land, layers = before.copy(), list[Applied]()
        for step in _steps(self.recipe):
            make = partial(self._layer, step, land, layers)
            layers.append(recalled(self.context, self._key(len(layers)), make))
            apply(layers[-1].patches, land, Window.of(land))
            self._joined(land)
        return Formed(before, land, tuple(layers))

    @property
    def layers(self) -> tuple[Applied, ...]:
        """One for each landform that is switched on."""
        return self._formed.layers if _steps(self.recipe) else ()

    @property
    def _with_landforms(self) -> Field:
        if not self.layers:
            return self._reshaped
        before, after, _ = self._formed
        # A seam is blended after erosion, with or without landforms.
        return self._reshaped + (after - before) if self.recipe.symmetry else after

    @stage(_formed, _ridges, _sea_at_rim, keep=False)
    def heights(self) -> Field:
        recipe, land = self.recipe, self._with_landforms
        if _ridges(recipe):
            traces = traces_of(recipe, self.working_size, ["ridge"])
            land = raise_ridges(land, traces, self.layout.edge_noises[0], recipe.layout.wrap)
        return self._with_rim(land)

    def _with_rim(self, land: Field) -> Field:
        if not _sea_at_rim(recipe := self.recipe):
            return land
        symmetry, noise = recipe.layout.symmetry_in_tiles, self.layout.edge_noises[0]
        return sunk_at_rim(land, symmetry, noise, recipe.water.sea_level)

    @stage(_formed, Method.tiles, _sea_at_rim)
    def tiles(self) -> Tiles:
        """The method's types, but where a tile's height has moved it to another."""
        recipe, tiles = self.recipe, self.method.tiles
        if not (self.layers or recipe.reshape or _sea_at_rim(recipe)):
            return tiles
        before, after = (
            tiles_by_height(land, recipe.layout.tiling, self.working_size, recipe.cover.plains)
            for land in (self.method.natural_land(), self._with_rim(self._with_landforms))
        )
        return with_twins(np.where(before == after, tiles, after), recipe.layout)

    @stage(_formed, _ridges)
    def erodibility(self) -> Field | None:
        """From 0 to 1: how much erosion may act. None if it is free everywhere."""
        effects = [(layer.step, layer.patches) for layer in self.layers]
        found = erodibility_of(effects, self._reshaped.shape) if effects else None
        if self.layout.cut:
            # It is eroded already, but for what has been added to it.
            added = abs(self.heights - self.method.natural_land()) * (
                self.height_scale / self.cell_width
            )
            found = added.clip(0, 1) * (1 if found is None else found)
        return None if found is None else self._joined(self._snapped(found))

    @property
    def _patches(self) -> list[Patch]:
        return [patch for layer in self.layers for patch in layer.patches]

    @stage(erodibility)
    def dry(self) -> Mask | None:
        """Where hollows stay empty, if they do anywhere."""
        if self.erodibility is None or self.layout.cut:
            return None
        return dry_ground(self._patches, self.erodibility)

    @stage(_formed)
    def springs(self) -> Mask | None:
        """Where a landform's own rivers rise, if any do."""
        patches = self._patches
        return springs_of(patches, self._formed.after, self.recipe.layout.wrap) if patches else None

    @stage(_formed)
    def dryness(self) -> Field | None:
        """From 0 to 1. None if no landform dries its ground."""
        steps = [layer.step for layer in self.layers if layer.step.dryness]
        left = [1 - np.float32(step.dryness) * self.area(step.field) for step in steps]
        return 1 - np.prod(left, axis=0) if steps else None

    def dried(self, moisture: Field) -> Field:
        if self.dryness is None:
            return moisture
        return np.asarray(moisture + self.dryness * (np.float32(DRIEST) - moisture))

    def barren(self) -> Mask | np.bool_:
        """The cells that are too dry for towns, farms and woods."""
        return np.False_ if self.dryness is None else any_corner(self.dryness > 0.5)

    def area(self, field: str) -> Field:
        """From 0 to 1: where the landforms of one name lie, by its name in rules."""
        return self._area(field, self.layers)

    def _area(self, field: str, layers: Sequence[Applied]) -> Field:
        named = [layer.patches for layer in layers if layer.step.field == field]
        area, cut = area_of(named, self._reshaped.shape), self.layout.cut
        if cut and field in cut.area_names:
            area = np.maximum(area, cut.areas[cut.area_names.index(field)])
        return self._joined(self._snapped(area))

    def sharpened(self, land: Field) -> Field:
        """The method's own finer land, with the landforms' detail but not their bulk."""
        land = self._with_reshape(land)
        if not (self.layers and len(land) > len(self._reshaped)):
            return land
        own, doublings = Window.of(self._formed.before), self._doublings_in(land)
        detail = land - enlarged(self._formed.before, own, doublings, Window.of(land))
        refined = self._refined(HeightWindow(detail.copy(), Window.of(land), doublings), "own")
        return self._joined(land + (refined - detail))

    @stage(_formed, "terrain.tile_size", "smoothing", keep=False)
    def fine_detail(self) -> Field | None:
        """What the landforms have at `terrain.tile_size` that enlarging the working grid misses."""
        if not (self.layers and self._doublings and self._sharpness):
            return None
        whole = Window.of(self._reshaped).finer(self._doublings)
        return self._joined(self._missed(self._doublings, whole, "enlarged"))

    def closer_detail(self, doublings: int, window: Window) -> Field | float:
        """What they gain from so many more doublings, in a window that may run past a wrap."""
        if not (self.layers and self._sharpness):
            return 0
        detail, total = np.zeros(window.shape, np.float32), self._doublings + doublings
        whole = Window.of(self._reshaped).finer(total)
        period = (whole.right - 1) * self.recipe.layout.wrap
        for shift in {0, -period, period}:
            if not (part := window.moved(0, shift) & whole).is_empty:
                coarse = part.coarser(doublings).grown(4) & whole.coarser(doublings)
                known = enlarged(self._missed(self._doublings, coarse), coarse, doublings, part)
                detail[part.within(window.moved(0, shift))] = self._missed(total, part) - known
        return detail

    @property
    def _doublings(self) -> int:
        return (self.recipe.terrain.tile_size // self.working_size).bit_length() - 1

    @property
    def _sharpness(self) -> float:
        """Smoothing takes away all that is finer than its range."""
        return max(1 - self.recipe.smoothing.range * WORKING_SIZE / 64, 0)

    def _missed(self, doublings: int, wanted: Window, label: str | None = None) -> Field:
        detail = self._refined(
            HeightWindow(np.zeros(wanted.shape, np.float32), wanted, doublings), label
        )
        return detail if self._sharpness == 1 else detail * np.float32(self._sharpness)

    def _refined(self, detail: HeightWindow, label: str | None) -> Field:
        """In place. With a label for the detail that it starts from, each step is cached.

        One with none is for a close view, which would show where smooth ground was skipped.
        """
        wrap, land = self.recipe.layout.wrap, self._formed.before.copy()
        refining = Refining(self._environment, wrap, label != "own", label is not None)
        for number, (step, placement, coarse) in enumerate(self.layers):
            if coarse:
                make = partial(refining.patches, step, placement.instances, coarse, land, detail)
                key = self._key(number), label, detail.doublings
                apply(recalled(self.context, key, make) if label else make(), *detail[:2])
                apply(coarse, land, Window.of(land))
        return detail.heights

    def _key(self, number: int) -> Hashable:
        recipe = self.recipe
        return (
            LandformStages._reshaped.key(recipe),
            _environment_inputs(recipe),
            _steps(recipe)[: number + 1],
        )

    @property
    def _environment(self) -> Environment:
        recipe, scale = self.recipe, self.height_scale
        sea_level, wind = recipe.water.sea_level * scale, wind_direction(recipe.climate)
        return Environment(self.cell_width, scale, sea_level, wind)

    def _doublings_in(self, land: Field) -> int:
        return ((len(land) - 1) // (len(self._reshaped) - 1)).bit_length() - 1

    def _with_reshape(self, land: Field) -> Field:
        if (step := self.recipe.reshape) is None:
            return land
        spacing = self.recipe.extent[0] / (land.shape[1] - 1)
        terrain = HeightWindow(land.copy(), Window.of(land))
        environment = Environment(spacing, self.height_scale, 0, (0, 0))
        apply(patches_of(step, [everywhere(land)], terrain, environment), *terrain[:2])
        return self._joined(terrain.heights)

    def _layer(self, step: Landform, land: Field, earlier: Sequence[Applied]) -> Applied:
        recipe, scale = self.recipe, self.recipe.scale

        def holds(rule: FieldRule) -> Mask:
            assert isinstance(rule, Rule)
            is_area = rule.name.startswith(AREA)
            return rule.holds(
                self._area(rule.name, earlier) if is_area else self._field(rule.name, land)
            )

        allowed = allowed_ground(step, land.shape, recipe.layout.symmetry_in_tiles, holds)
        key = derive(
            layer_seed(self._seed("terrain"), step.seed_offset), Stream.LANDFORMS, step.stream
        )
        # A canyon's raised rims would dam the valleys that join it.
        valleys = [each.patches for each in earlier if each.step.is_valley and step.is_valley]
        spared = area_of(valleys, land.shape) if valleys else None
        placer = Placer(land, scale.height, scale.tile_width, recipe.symmetry, allowed, key, spared)
        placement, terrain = placer.place(step), HeightWindow(land, Window.of(land))
        return Applied(
            step, placement, patches_of(step, placement.instances, terrain, self._environment)
        )

    def _field(self, name: str, land: Field) -> Field:
        """Of the land so far."""
        recipe, scale = self.recipe, np.float32(self.height_scale)
        sea_level = np.float32(recipe.water.sea_level)
        match name:
            case "height":
                return land * scale
            case "slope":
                return degrees_of(self._gradients(land))
            case "depth":
                return np.asarray((sea_level - land).clip(0) * scale)
            case "to_sea":
                return self._metres_to(
                    find_sea(land < sea_level, self.working_size, recipe.layout.wrap)
                )
        return temperatures(
            np.maximum(land, sea_level), self.layout.warmth, recipe.climate, recipe.cover.plains
        )
