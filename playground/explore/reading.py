"""Reads a sweep's CSV, as the command wrote it or as a spreadsheet saved it again."""

import csv
import re
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from playground.explore.catalogue import METRICS
from playground.recipe.model import parameters

if TYPE_CHECKING:
    from pandas import DataFrame, Series

_SEPARATORS = ",;\t|"
_MAX_TITLE_LINES = 30
# A metric of the user's own may be infinite, which no chart can show.
_NO_VALUE = ["", "nan", "na", "n/a", "#n/a", "inf", "-inf"]
_WORDS = {"true": "True", "false": "False"}


def _number_with(decimal: str) -> str:
    """A regex for numbers. Thousands may be split by the other mark, a space or an apostrophe."""
    grouping = "[" + ",.".replace(decimal, "") + " \u00a0\u202f'’]"
    whole = f"(?:[1-9][0-9]{{0,2}}(?:{grouping}[0-9]{{3}})+|[0-9]+)"
    return f"[+-]?(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][+-]?[0-9]+)? ?%?"


def read_sweep(path: Path) -> "DataFrame":
    """A cell that could be read in two ways, or in none, is refused with its line."""
    # Imported late, since it takes a third of a second.
    import pandas as pd

    skipped, separator = _find_header(path)
    try:
        cells = pd.read_csv(
            path,
            sep=separator,
            skiprows=skipped,
            header=None,
            dtype=str,
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            encoding="utf-8-sig",
            encoding_errors="replace",
        )
    except pd.errors.ParserError as error:
        raise ValueError(f"{path.name} is not a whole table: {str(error).strip()}.") from None
    cells = cells.fillna("").apply(lambda column: column.str.strip())
    cells.index += skipped + 1
    cells = cells.set_axis(map(_name, cells.iloc[0]), axis=1).iloc[1:]
    cells = cells.loc[(cells != "").any(axis=1), cells.columns != ""]
    if (repeated := cells.columns[cells.columns.duplicated()]).size:
        raise ValueError(f"{path.name} has two columns named {repeated[0]}. Keep one.")
    if cells.empty:
        raise ValueError(f"{path.name} has no rows under its column names.")
    numeric = [name for name in cells if _holds_numbers(cells[name])]
    decimal = _decimal_mark(cells[numeric], separator, path)
    columns = {
        name: _numbers(column, decimal, path) if name in numeric else _words(column)
        for name, column in cells.items()
    }
    return pd.DataFrame(columns).reset_index(drop=True)


def _name(cell: str) -> str:
    name = cell.strip().lower()
    return name if name in METRICS or name in parameters() or name == "error" else cell


def _find_header(path: Path) -> tuple[int, str]:
    """How many rows lie above the first that names a metric or the seed, and its separator."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        lines = [line[:10_000] for line in islice(file, _MAX_TITLE_LINES)]
    found = []
    for separator in _SEPARATORS:
        for number, row in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True)):
            known = sum(name in METRICS or name == "seed" for name in map(_name, row))
            found.append((known, len(row), -number, separator))
    known, _, from_top, separator = max(found, default=(0, 0, 0, ""))
    if not known:
        raise ValueError(
            f"{path.name} has no row of column names with seed or a metric among them. It must be "
            "a sweep's CSV, in UTF-8."
        )
    return -from_top, separator


def _given(column: "Series") -> "Series":
    return column[~column.str.lower().isin(_NO_VALUE)]


def _holds_numbers(column: "Series") -> bool:
    if column.name in METRICS or column.name == "seed":
        return True
    texts = _given(column).drop_duplicates()
    either = f"{_number_with('.')}|{_number_with(',')}"
    return bool(len(texts) and texts.str.fullmatch(either).all())


def _decimal_mark(cells: "DataFrame", separator: str, path: Path) -> str:
    """Detect the decimal mark. If no cell decides it, a comma-separated file uses points."""
    ambiguous = None
    for _, column in cells.items():
        marked = column[column.str.contains("[.,]")].drop_duplicates()
        by_point, by_comma = (marked.str.fullmatch(_number_with(mark)) for mark in ".,")
        if (by_point != by_comma).any():
            return "." if by_point[by_point != by_comma].iloc[0] else ","
        is_ambiguous = by_point & (marked.str.contains(",") | (separator != ","))
        if ambiguous is None and is_ambiguous.any():
            ambiguous = marked[is_ambiguous]
    if ambiguous is not None:
        raise _refusal(
            ambiguous,
            path,
            "which may have decimals or thousands. Save it with no thousands mark "
            "and another number of decimals",
        )
    return "."


def _numbers(column: "Series", decimal: str, path: Path) -> "Series":
    import pandas as pd

    texts = _given(column)
    if not (is_number := texts.str.fullmatch(_number_with(decimal))).all():
        raise _refusal(texts[~is_number], path, f"but must be a number such as 0{decimal}5")
    plain = texts.str.replace(f"[^0-9eE+{re.escape(decimal)}-]", "", regex=True)
    values = pd.to_numeric(plain.str.replace(",", ".")).reindex(column.index)
    is_percent = column.str.endswith("%")
    return values.where(~is_percent, values / 100) if is_percent.any() else values


def _words(column: "Series") -> "Series":
    return column.str.lower().map(_WORDS).fillna(column)


def _refusal(cells: "Series", path: Path, reason: str) -> ValueError:
    line, text = cells.index[0], cells.iloc[0][:40]
    return ValueError(f"In line {line} of {path.name}, {cells.name} is {text!r}, {reason}.")
