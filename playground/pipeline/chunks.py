"""Chunks of endless land, as Python sees them."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Floats, Mask, Points, read_only
from playground.core.cache import remembered
from playground.core.checks import one_of, refusal
from playground.core.lazy import cached_property
from playground.core.shapes import Box
from playground.core.threads import CORES
from playground.generators.endless import model as m
from playground.generators.endless.chunks import make_chunk
from playground.generators.endless.memory import MOST_SEGMENTS, memory_size, prepare_memory
from playground.generators.endless.model import Made
from playground.generators.endless.reading import most_things
from playground.generators.endless.settings import field_numbers, settings_of
from playground.generators.endless.settings_file import packed_settings
from playground.generators.endless.things import list_entrance_spots
from playground.generators.endless.units import CHUNK, FARTHEST, SIDE
from playground.generators.endless.views import Bytes
from playground.generators.scatter.forest import Trees, tree_sizes
from playground.generators.terrain.biomes import Biomes
from playground.generators.terrain.cover import COVERS
from playground.generators.terrain.ground import degrees_of
from playground.generators.terrain.rivers import River
from playground.recipe.endless import ground_inputs, land_inputs
from playground.recipe.model import Recipe


class Entrances(NamedTuple):
    points: Points
    seeds: NDArray[np.uint32]
    """Of their dungeons."""


@dataclass(frozen=True, eq=False, repr=False)
class Chunk:
    """257 × 257 samples of endless land. Its last row and column are its neighbours' first."""

    recipe: Recipe
    left: int
    top: int
    """In samples of its level."""
    level: int
    spacing: float
    """Metres between samples."""
    made: Made

    @property
    def column(self) -> int:
        return self.left // CHUNK

    @property
    def row(self) -> int:
        return self.top // CHUNK

    @property
    def box(self) -> Box:
        """Its left, top, right and bottom in metres."""
        (rows, columns), width = self.heights.shape, self.spacing
        right, bottom = self.left + columns - 1, self.top + rows - 1
        return self.left * width, self.top * width, right * width, bottom * width

    @property
    def heights(self) -> Field:
        """In metres."""
        return read_only(self.made.fields[m.HEIGHT])

    @property
    def water(self) -> Mask:
        """Where the ground lies under the sea, a lake or a river."""
        return np.asarray(self.made.fields[m.DEPTH] > 0)

    @property
    def biomes(self) -> Biomes:
        """Each sample's place in `recipe.biomes`, or −1."""
        return np.asarray(self.made.fields[m.BIOME], np.int8)

    @property
    def cover(self) -> Field:
        """The weights of sand, grass, dry grass, rock and snow, which sum to 1."""
        return read_only(self.made.cover)

    def field(self, name: str) -> np.ndarray:
        """A value for each sample. The names are those that rules use."""
        numbers = field_numbers(self.recipe)
        names = [each for each in numbers if not each.startswith("to_")]
        if name not in names:
            raise refusal("name", name, one_of(names))
        values = read_only(self.made.fields[numbers[name]])
        return degrees_of(values) if name == "slope" else self.biomes if name == "biome" else values

    def layer(self, number: int) -> Floats:
        """The rows of its things that are in this layer."""
        return np.asarray(self.made.things[self.made.things[:, m.LAYER] == number])

    @cached_property
    def trees(self) -> Trees:
        """None above level 2."""
        rows = self.layer(m.TREES)
        species = rows[:, m.VARIANT].astype(np.uint8)
        forest, known = self.recipe.forest, self.recipe.tree_species
        radii, heights = tree_sizes(forest, known, species, rows[:, m.SIZE])
        return Trees(rows[:, : m.LAYER], species, radii, rows[:, m.TURN], heights)

    @property
    def props(self) -> dict[str, Points]:
        """By name, each layer's (n, 2) positions in metres. Only level 0 has any."""
        layers = enumerate(self.recipe.props)
        return {prop.name: self.layer(number)[:, : m.LAYER] for number, prop in layers}

    @property
    def entrances(self) -> Entrances:
        """Only level 0 has any."""
        rows = self.layer(len(self.recipe.props))
        return Entrances(rows[:, : m.LAYER], rows[:, m.VARIANT].astype(np.uint32))

    @cached_property
    def rivers(self) -> tuple[River, ...]:
        """Each runs to the sea or a lake, to a point of a larger one, or into the next chunk."""
        scale = self.recipe.scale.height
        return tuple(
            River(line[:, :2], line[:, 2] / scale, 2 * line[:, 3], line[:, 2])
            for line in joined(self.made.segments)
        )

    def __repr__(self) -> str:
        return f"<Chunk {self.column}, {self.row} of level {self.level}, seed {self.recipe.seed}>"


def joined(segments: Floats) -> Iterator[Floats]:
    """Where two segments lead into one, the wider goes on."""
    starts, ends = (segments[:, end, :2].tolist() for end in range(2))
    starting = {tuple(point): number for number, point in enumerate(starts)}
    before = {
        starting.get(tuple(ends[number])): number
        for number in np.argsort(segments[:, 1, 3], kind="stable").tolist()
    }
    after = {first: second for second, first in before.items()}
    for source in range(len(segments)):
        if source not in before:
            chain = [source]
            while (following := after.get(chain[-1])) is not None:
                chain.append(following)
            yield np.vstack([segments[chain, 0], segments[chain[-1], 1]])


_KEPT_BASINS = 12
_idle = deque[Bytes](maxlen=CORES)


@contextmanager
def _memory() -> Iterator[Bytes]:
    """One that no other thread is using, with the basins that were last made in it."""
    try:
        memory = _idle.pop()
    except IndexError:
        memory = np.empty(memory_size(np.empty(0, np.uint8), _KEPT_BASINS), np.uint8)
        prepare_memory(memory)
    yield memory
    _idle.append(memory)


class ChunkMaker:
    """Any number of threads may use it."""

    def __init__(self, recipe: Recipe, is_bare: bool = False) -> None:
        self.recipe, (self.numbers, tables) = recipe, settings_of(recipe, is_bare)
        self.settings = packed_settings(self.numbers, tables)
        self.area_count = int(self.numbers.area_count)
        self.key = (ground_inputs if is_bare else land_inputs)(recipe), is_bare

    def spacing(self, level: int) -> float:
        return self.numbers.spacing * 2.0**level

    def on_plane(self, box: Sequence[float]) -> Box:
        """The box, moved and shrunk as far as it must be to lie on the land."""
        farthest, sides = FARTHEST * self.spacing(0), np.subtract(box[2:], box[:2])
        if max(map(abs, box)) > farthest:
            sides *= min(2 * farthest / sides.max(), 1)
            low = np.clip(box[:2], -farthest, farthest - sides)
            box = np.append(low, low + sides).tolist()
        return box[0], box[1], box[2], box[3]

    def chunk(self, left: int, top: int, level: int) -> Chunk:
        """The one that starts at this sample of its level."""
        made = Made(
            np.empty((m.FIELD_COUNT + self.area_count, SIDE, SIDE), np.float32),
            np.empty((len(COVERS), SIDE, SIDE), np.float32),
            np.empty((MOST_SEGMENTS, 2, 4)),
            np.empty((most_things(self.settings, level), m.THING_COLUMNS)),
        )
        with _memory() as memory:
            seed = self.recipe.seed
            segments, things = make_chunk(self.settings, seed, memory, left, top, level, made)
        made = made._replace(
            segments=made.segments[:segments].copy(), things=made.things[:things].copy()
        )
        return Chunk(self.recipe, left, top, level, self.spacing(level), made)

    def cached_chunk(self, left: int, top: int, level: int) -> Chunk:
        """The same, through the cache that the stages of maps share."""
        return remembered((self.key, left, top, level), partial(self.chunk, left, top, level))

    def entrance_spots(self, box: Floats, most: int) -> Points:
        """Where entrances may be, in a box and a little round it."""
        spots = np.empty((most, 2))
        with _memory() as memory:
            return spots[: list_entrance_spots(self.settings, self.recipe.seed, memory, box, spots)]

    def __reduce__(self) -> tuple[object, ...]:
        return _received, (self.recipe,)


@lru_cache(maxsize=1)
def _received(recipe: Recipe) -> ChunkMaker:
    """A worker keeps its settings from one task to the next."""
    return ChunkMaker(recipe)
