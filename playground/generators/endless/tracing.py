"""Turns a landform's function into a program, by calling it once on symbols.

So a function that is written for NumPy runs inside the kernels, and needs no compiling.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from playground.core import checks
from playground.core.arrays import Floats
from playground.core.text import tr
from playground.generators.endless import programs as p
from playground.generators.endless.symbols import Symbol, Tape, UntraceableError
from playground.generators.landforms.forming import settings_of
from playground.generators.landforms.noises import cell_lattice, octaves_of
from playground.landforms.site import Form
from playground.recipe.sections.landforms import Landform

_MOST_OCTAVES = 16


class Program(NamedTuple):
    steps: Floats
    results: tuple[int, ...]
    """The rows of the form's heights, fade, area and what it keeps."""
    grids: Floats
    """Those that it samples, end to end."""


@dataclass(frozen=True)
class _Site:
    _tape: Tape
    land: Symbol
    base: Symbol
    sea_level: Symbol
    spacing: Symbol
    height_scale: float
    edge: float
    wind: tuple[float, float]
    length: float = 0
    _grids: list[Floats] = field(default_factory=lambda: [np.empty(0)])

    def _at(self, shift: Any) -> tuple[Any, Any]:
        x, y = Symbol(self._tape, p.X), Symbol(self._tape, p.Y)
        return (x, y) if shift is None else (x + shift[0], y + shift[1])

    def noise(self, size: float, stream: int = 0, octaves: int = 1, shift: Any = None) -> Any:
        each = octaves_of(float(size), checks.whole_number("octaves", octaves, 1, _MOST_OCTAVES))
        first = 2 * _MOST_OCTAVES * stream
        return sum(
            self._tape.step(p.NOISE, *self._at(shift), numbers=(*numbers, first + octave))
            for octave, numbers in enumerate(each)
        )

    def cells(self, size: float, stream: int = 0, shift: Any = None) -> tuple[Symbol, Symbol]:
        numbers = *cell_lattice(float(size)), 0, (2 * stream + 1) * _MOST_OCTAVES
        nearest = self._tape.step(p.CELLS, *self._at(shift), numbers=numbers)
        return nearest, self._tape.step(p.SECOND, nearest)

    def sample(self, grid: Any, across: Any, down: Any) -> Symbol:
        padding = [(0, side == 1) for side in np.shape(grid)]
        grid, start = np.pad(checks.grid("grid", grid), padding, "edge"), sum(map(len, self._grids))
        self._grids.append(grid.ravel())
        return self._tape.step(p.SAMPLE, across, down, numbers=(start, *grid.shape))


@lru_cache(maxsize=64)
def program_of(item: Landform, height_scale: float, wind: tuple[float, float]) -> Program:
    tape, kind = Tape(), item.traits
    heights, x, y, land, base, sea, spacing = (Symbol(tape, row) for row in range(p.INPUT_COUNT))
    site = _Site(tape, land, base, sea, spacing, height_scale, max(item.edge, 1e-3), wind)
    values = {**settings_of(item), "site": site}
    try:
        result = kind.function(heights, x, y, **{name: values[name] for name in kind.arguments})
        form = result if isinstance(result, Form) else Form(result)
        results = tuple(tape.symbol(each).row for each in form[:4])
        if len(tape.steps) > p.MOST_STEPS:
            raise UntraceableError(f"{len(tape.steps):,} > {p.MOST_STEPS:,}")
    except Exception as error:
        raise ValueError(
            tr(
                "Endless land cannot use the landform {name}, which stopped at: {cause}. It must "
                "work out each sample alone, in up to {limit:,} steps of NumPy's arithmetic.",
                name=kind.name,
                cause=error,
                limit=p.MOST_STEPS,
            )
        ) from error
    steps = np.array(list(tape.steps), np.float64).reshape(-1, p.STEP_COLUMNS)
    return Program(steps, results, np.concatenate(site._grids, dtype=np.float64))
