"""CSV and JSON, streamed in chunks so that a long table is never in memory as text."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

import numpy as np

_BATCH = 4096

Cell = TypeVar("Cell")


def rows_of(*columns: np.ndarray) -> Iterator[tuple[Any, ...]]:
    """Arrays of one length, as rows of plain values."""
    for first in range(0, len(columns[0]), _BATCH):
        yield from zip(*(each[first : first + _BATCH].tolist() for each in columns), strict=True)


def csv_pieces(rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    """The caller passes any text of the user's through `escape_formula`."""
    for batch in _batches(iter(rows)):
        csv.writer(text := io.StringIO(), lineterminator="\n").writerows(batch)
        yield text.getvalue().encode()


def escape_formula(cell: Cell) -> Cell | str:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def csv_rows(rows: Iterable[Sequence[object]]) -> bytes:
    """UTF-8, with every cell passed through `escape_formula`."""
    return b"".join(csv_pieces([escape_formula(cell) for cell in row] for row in rows))


def json_pieces(value: object) -> Iterator[bytes]:
    """An iterator is written as a list. It may lie within dicts and tuples, at any depth."""
    yield from (text.encode() for text in _json_texts(value))
    yield b"\n"


def _json_texts(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield "{"
        for number, (name, item) in enumerate(value.items()):
            yield f"{', ' * bool(number)}{json.dumps(name)}: "
            yield from _json_texts(item)
        yield "}"
    elif isinstance(value, tuple):
        yield "["
        for number, item in enumerate(value):
            yield ", " * bool(number)
            yield from _json_texts(item)
        yield "]"
    elif isinstance(value, Iterator):
        yield "["
        for number, batch in enumerate(_batches(value)):
            yield ", " * bool(number) + json.dumps(batch, allow_nan=False)[1:-1]
        yield "]"
    else:
        yield json.dumps(value, allow_nan=False)


def _batches(items: Iterator[Any]) -> Iterator[list[Any]]:
    return iter(lambda: list(islice(items, _BATCH)), [])
