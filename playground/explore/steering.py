"""Aiming a tuning's trials, by a linear model of the maps that it has already measured."""

import numpy as np

from playground.core.arrays import Floats

# A metric is steered by only if the model explains this share of its variance.
_TRUSTED = 0.6
_LONGEST_STEP = 0.3
"""As a share of a slider's length."""
_RIDGE = 1e-4


def steered(place: Floats, places: Floats, values: Floats, lows: Floats, highs: Floats) -> Floats:
    """The nearest place at which the model puts each metric between its low and its high.

    `values` has a row of metrics for each of `places`. The nearer of those count for more.
    """
    offsets = places - place
    squares = np.square(offsets).sum(axis=1)
    if len(places) <= len(place) + 2:
        return place
    reach = np.sort(squares)[min(2 * len(place) + 2, len(places) - 1)] + 1e-12
    weights = 1 / (1 + np.square(squares / reach))
    terms = np.column_stack([np.ones(len(places)), offsets]) * weights[:, None]
    ridge = _RIDGE * reach * np.diag([0, *np.ones(len(place))])
    model = np.linalg.solve(terms.T @ terms + ridge, terms.T @ (values * weights[:, None]))
    errors = np.square(terms @ model - values * weights[:, None]).sum(axis=0)
    spreads = np.square((values - np.average(values, 0, weights**2)) * weights[:, None]).sum(axis=0)
    is_trusted = errors < (1 - _TRUSTED) * spreads
    if not is_trusted.any():
        return place
    wanted = (model[0].clip(lows, highs) - model[0])[is_trusted]
    step = np.linalg.lstsq(model[1:, is_trusted].T, wanted)[0]
    step *= _LONGEST_STEP / max(float(np.linalg.norm(step)), _LONGEST_STEP)
    return np.asarray((place + step).clip(0, 1))
