"""A recipe's sections, in the sidebar's order, and the values that follow from several."""

import math

from pydantic import SerializeAsAny, field_validator

from playground.core import checks
from playground.core.symmetry import Symmetry
from playground.recipe.endless import is_read
from playground.recipe.parameters import Section, memoised, parameter
from playground.recipe.relations import entrances_among_props
from playground.recipe.sections.arena import Arena, has_arena
from playground.recipe.sections.art import Art
from playground.recipe.sections.biomes import BIOMES, MAX_BIOMES, NEW_BIOME, Biome
from playground.recipe.sections.climate import Climate
from playground.recipe.sections.dungeon.section import DungeonRules
from playground.recipe.sections.endless import EndlessLand
from playground.recipe.sections.features import (
    MAX_FEATURES,
    NEW_FEATURE,
    Feature,
    check_length,
)
from playground.recipe.sections.heightmaps import Heightmap
from playground.recipe.sections.land import Layout, Scale
from playground.recipe.sections.landforms import (
    MAX_LANDFORMS,
    NEW_LANDFORM,
    Landform,
)
from playground.recipe.sections.lists import check_names
from playground.recipe.sections.names import Names
from playground.recipe.sections.painting import Painting
from playground.recipe.sections.places import Entrances, Forest, has_dungeons
from playground.recipe.sections.play import Players, Sight, Supply, Travel
from playground.recipe.sections.props import DEFAULT_PROPS, MAX_PROPS, NEW_PROP, Prop, crystals
from playground.recipe.sections.settlements import Ruins, Towns
from playground.recipe.sections.skirmish import Skirmish
from playground.recipe.sections.species import MAX_SPECIES, NEW_SPECIES, Species, all_species
from playground.recipe.sections.terrain import Smoothing, Terrain
from playground.recipe.sections.water import Cover, Erosion, Water


class Schema(Section):
    """The data of a `Recipe`, which adds the checks, the editing and the files."""

    name: str = parameter(
        "",
        "Name",
        "Goes into the names of saved files, and into exports.",
        allowed="text of up to 100 characters",
        count=(0, 100),
    )
    seed: int = parameter(
        4,
        "Seed",
        "The same seed and settings always give the same map. A word becomes a number.",
        low=0,
        high=checks.MAX_SEED,
        allowed="a whole number or a word",
        common=True,
    )
    terrain: Terrain = parameter(Terrain(), "Terrain", "How heights are made.")
    heightmap: Heightmap = parameter(
        Heightmap(),
        "Imported heightmap",
        "Land from a file.",
        when=lambda recipe: recipe.terrain.method == "imported",
    )
    endless: EndlessLand = parameter(
        EndlessLand(),
        "Endless land",
        "Land with no edge, and a map that is cut from it.",
        when=lambda recipe: recipe.terrain.method == "endless",
    )
    layout: Layout = parameter(Layout(), "Tiles", "The grid of tiles and their types.")
    painting: Painting = parameter(
        Painting(), "Painting", "Tiles, biomes and heights painted by hand."
    )
    landforms: tuple[SerializeAsAny[Landform], ...] = parameter(
        (),
        "Landforms",
        "Volcanoes, canyons, dunes and more, made in this order before erosion.",
        allowed=f"a list of up to {MAX_LANDFORMS} landforms, each with at least a kind",
        count=(0, MAX_LANDFORMS),
        new_item=NEW_LANDFORM,
        adds="by kind",
    )
    arena: Arena = parameter(
        Arena(), "Arena", "A battlefield of bases and lanes, laid out for you."
    )
    features: tuple[Feature, ...] = parameter(
        (),
        "Features",
        "Rivers, roads, plateaus and more, exactly where they are drawn with the Edit tool.",
        allowed=f"a list of up to {MAX_FEATURES} features, each with at least a kind and a path",
        count=(0, MAX_FEATURES),
        new_item=NEW_FEATURE,
        adds="on the map",
    )
    erosion: Erosion = parameter(Erosion(), "Erosion", "Valleys, gullies, coasts and strata.")
    smoothing: Smoothing = parameter(Smoothing(), "Smoothing", "The last pass over the heights.")
    water: Water = parameter(Water(), "Water", "The sea, rivers and lakes.")
    climate: Climate = parameter(Climate(), "Climate", "Warmth and rain.")
    biomes: tuple[Biome, ...] = parameter(
        BIOMES,
        "Biomes",
        "Each place gets the first biome in the list whose rules hold there.",
        allowed=f"a list of up to {MAX_BIOMES} biomes, each with at least a name",
        count=(0, MAX_BIOMES),
        new_item=NEW_BIOME,
        adds="first",
    )
    cover: Cover = parameter(Cover(), "Ground cover", "Sand, grass, rock and snow.")
    scale: Scale = parameter(Scale(), "Scale", "The map's size in metres.")
    forest: Forest = parameter(Forest(), "Forest", "Where trees stand.")
    species: tuple[Species, ...] = parameter(
        (),
        "Tree species",
        "Your own species, and changes to the built-in ones. Each biome lists those that it grows. "
        "The app adds a new one to every biome with woods.",
        allowed=f"a list of up to {MAX_SPECIES} species, each with at least a name",
        count=(0, MAX_SPECIES),
        new_item=NEW_SPECIES,
    )
    towns: Towns = parameter(Towns(), "Towns and fields", "Houses, roads and fields.")
    ruins: Ruins = parameter(Ruins(), "Ruins", "Giant broken rings.")
    props: tuple[Prop, ...] = parameter(
        DEFAULT_PROPS,
        "Props and resources",
        "Layers of things on the ground. Each keeps clear of those before it.",
        allowed=f"a list of up to {MAX_PROPS} layers, each with at least a name",
        count=(0, MAX_PROPS),
        new_item=NEW_PROP,
    )
    art: Art = parameter(
        Art(), "Your art", "Your own houses, ground and dungeons, in place of the built-in ones."
    )
    names: Names = parameter(
        Names(), "Names", "The names of towns, rivers, ranges, seas and lakes."
    )
    dungeon: DungeonRules = parameter(
        DungeonRules(), "Dungeon", "Each dungeon's floors.", when=has_dungeons
    )
    entrances: Entrances = parameter(Entrances(), "Entrances", "Where dungeons meet the map.")
    travel: Travel = parameter(Travel(), "Travel", "How fast the land is crossed.")
    players: Players = parameter(Players(), "Players", "Starts and resources.")
    supply: Supply = parameter(Supply(), "Supply", "Flags, and control by cells.")
    sight: Sight = parameter(Sight(), "Sight", "What an observer sees.")
    skirmish: Skirmish = parameter(Skirmish(), "Skirmish", "The matches that bots play on the map.")

    _have_unique_names = field_validator("biomes", "props", "species")(check_names)
    _are_short_enough = field_validator("features")(check_length)

    @property
    @memoised
    def extent(self) -> tuple[float, float]:
        """The map's width and height in metres."""
        tiling = self.layout.tiling
        return tiling.width * self.scale.tile_width, tiling.height * self.scale.tile_width

    @property
    def is_endless(self) -> bool:
        """Whether it stands for all the land that `Endless` makes, and not a map cut from it."""
        return self.terrain.method == "endless" and not self.endless.cut

    def may_read(self, path: str) -> bool:
        """False for what its method has no use for, whatever its other values are."""
        return self.terrain.method != "endless" or is_read(path, self.endless.cut)

    @property
    @memoised
    def symmetry(self) -> Symmetry:
        """In metres."""
        return self.layout.symmetry_in_tiles.scaled(self.scale.tile_width)

    @property
    def base_size(self) -> int:
        """`terrain.base_size`, or the highest below it that the limit on samples allows."""
        size = int(self.terrain.base_size)
        while math.prod(self.layout.tiling.samples(size)) > checks.MAX_SAMPLES:
            size //= 2
        return size

    @property
    @memoised
    def biome_names(self) -> tuple[str, ...]:
        return tuple(biome.name for biome in self.biomes)

    @property
    def tree_species(self) -> tuple[Species, ...]:
        """The built-in species and its own. A tree's `species` is a place among these."""
        return all_species(self.species)

    @property
    def layers(self) -> tuple[Prop, ...]:
        """The props. An arena needs some that have a value, and gets a layer if there is none."""
        if not has_arena(self) or any(prop.suits_an_arena for prop in self.props):
            return self.props
        return *self.props, crystals(self.scale.tile_width).distinct_from(self.props)

    @property
    def area_fields(self) -> tuple[str, ...]:
        """The names in rules of its landforms' areas."""
        return tuple(dict.fromkeys(each.field for each in self.landforms))

    @property
    @memoised
    def dungeon_count(self) -> int:
        symmetry = self.layout.symmetry_in_tiles
        return symmetry.copies * (
            symmetry.originals(self.entrances.count) + entrances_among_props(self)
        )
