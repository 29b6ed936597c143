"""Which grids can have which symmetry, and the nearest that can."""

from typing import Any

from playground.core.symmetry import Kind
from playground.core.text import marked, tr

Grid = dict[str, Any]
"""A layout's `grid`, `wrap`, `columns` and `rows`."""

MOST_TILES = 256
"""Along each side of a layout."""
_SQUARE = marked("It needs square tiles, as many rows as columns, and no wrap.")
_ROUND = marked("It needs a map that does not wrap.")
_NEEDS: dict[Kind, tuple[str, tuple[Kind, ...]]] = {
    "mirror": (
        marked("Every other row of hexes is shifted, so they need a map that wraps."),
        ("rotational",),
    ),
    "rotational": (
        marked("Hexes need an even number of rows, or an odd number if the map wraps."),
        (),
    ),
    "mirror-both": (
        marked("Hexes need a map that wraps, and an odd number of rows."),
        ("rotational",),
    ),
    "diagonal": (_SQUARE, ("mirror", "rotational")),
    "rotational-4": (_SQUARE, ("mirror-both", "rotational")),
    "rotational-3": (_ROUND, ("rotational",)),
    "rotational-6": (_ROUND, ("rotational",)),
}
"""What each kind needs, and the kinds that are most like it."""


def check_fit(kind: Kind, grid: Grid) -> None:
    if not _changes_for(kind, grid):
        return
    needs, others = _NEEDS[kind]
    alike = [other for other in others if _changes_for(other, grid).keys() <= {"rows"}]
    *first, last = (_remedy(each, grid) for each in [*alike[:1], kind])
    fault = tr("layout.symmetry {symmetry!r} has no exact form on this grid.", symmetry=kind)
    advice = (
        tr("The nearest that works is {one}, or {other}.", one=first[0], other=last)
        if first
        else tr("The nearest that works is {nearest}.", nearest=last)
    )
    raise ValueError(f"{fault} {tr(needs)} {advice}")


def _changes_for(kind: Kind, grid: Grid) -> Grid:
    """The least that would let the grid have this symmetry."""
    rows, needed = grid["rows"], Grid()
    if kind in ("diagonal", "rotational-4"):
        needed = {"grid": "square", "wrap": False, "rows": grid["columns"]}
    elif kind in ("rotational-3", "rotational-6"):
        needed = {"wrap": False}
    elif kind != "none" and grid["grid"] == "hex":
        needed = {"wrap": grid["wrap"] or kind != "rotational"}
        if kind != "mirror" and rows % 2 != needed["wrap"]:
            needed["rows"] = rows + (1 if rows < MOST_TILES else -1)
    return {name: value for name, value in needed.items() if grid[name] != value}


def _remedy(kind: Kind, grid: Grid) -> str:
    wrap = {True: tr("layout.wrap on"), False: tr("layout.wrap off")}
    listed = ", ".join(
        wrap[value] if name == "wrap" else f"layout.{name} {value}"
        for name, value in _changes_for(kind, grid).items()
    )
    return (
        tr("{symmetry!r} with {changes}", symmetry=kind, changes=listed) if listed else repr(kind)
    )
