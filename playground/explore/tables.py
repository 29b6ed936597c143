"""Measured rows as a DataFrame or as CSV."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from playground.core.tables import csv_rows
from playground.explore.cases import Cases
from playground.explore.catalogue import Metric
from playground.explore.running import Rows

if TYPE_CHECKING:
    from pandas import DataFrame


def as_frame(cases: Cases, metrics: Sequence[Metric], rows: Rows) -> "DataFrame":
    # Imported late, since it takes a third of a second.
    import pandas as pd

    seeds, which = np.divmod(rows.numbers, len(cases.variations))
    columns: dict[str, Any] = {"seed": cases.seeds[seeds].astype(np.int64)}
    for path in cases.paths:
        columns[path] = pd.Series([each[path] for each in cases.variations]).array.take(which)
    for metric, values in zip(metrics, rows.values.T, strict=True):
        is_whole = metric.is_whole and not np.isnan(values).any()
        columns[metric.name] = values.astype(np.int64) if is_whole else values
    reasons = np.zeros(len(rows.numbers), np.intp)
    if rows.errors:
        order = np.argsort(rows.numbers)
        reasons[order[np.searchsorted(rows.numbers, list(rows.errors), sorter=order)]] = (
            np.arange(len(rows.errors)) + 1
        )
    columns["error"] = pd.Series(["", *rows.errors.values()]).array.take(reasons)
    return pd.DataFrame(columns)


def csv_header(cases: Cases, metrics: Sequence[Metric]) -> bytes:
    return csv_rows([["seed", *cases.paths, *(metric.name for metric in metrics), "error"]])


def csv_lines(cases: Cases, metrics: Sequence[Metric], rows: Rows) -> bytes:
    """Numbers are written in full, and NaN as nothing."""
    return csv_rows(
        [*cases.changes(number).values(), *map(_cell, metrics, values), rows.errors.get(number, "")]
        for number, values in zip(rows.numbers.tolist(), rows.values.tolist(), strict=True)
    )


def _cell(metric: Metric, value: float) -> float | str:
    return "" if math.isnan(value) else int(value) if metric.is_whole else value
