"""A surrogate model for tuning: locally weighted ridge regression on the maps measured so far."""

import numpy as np

from playground.core.arrays import Floats

# A metric is used only if the model explains this share of its variance.
_MIN_R_SQUARED = 0.6
_MAX_STEP = 0.3
"""As a share of a slider's length."""
_RIDGE = 1e-4


def steer(point: Floats, points: Floats, values: Floats, lows: Floats, highs: Floats) -> Floats:
    """The nearest point at which the model puts each metric between its low and its high.

    `values` has a row of metrics for each of `points`. Nearer points weigh more.
    """
    offsets = points - point
    squares = np.square(offsets).sum(axis=1)
    if len(points) <= len(point) + 2:
        return point
    bandwidth = np.sort(squares)[min(2 * len(point) + 2, len(points) - 1)] + 1e-12
    weights = 1 / (1 + np.square(squares / bandwidth))
    terms = np.column_stack([np.ones(len(points)), offsets]) * weights[:, None]
    ridge = _RIDGE * bandwidth * np.diag([0, *np.ones(len(point))])
    model = np.linalg.solve(terms.T @ terms + ridge, terms.T @ (values * weights[:, None]))
    errors = np.square(terms @ model - values * weights[:, None]).sum(axis=0)
    deviations = (values - np.average(values, 0, weights**2)) * weights[:, None]
    is_trusted = errors < (1 - _MIN_R_SQUARED) * np.square(deviations).sum(axis=0)
    if not is_trusted.any():
        return point
    wanted = (model[0].clip(lows, highs) - model[0])[is_trusted]
    step = np.linalg.lstsq(model[1:, is_trusted].T, wanted)[0]
    step *= _MAX_STEP / max(float(np.linalg.norm(step)), _MAX_STEP)
    return np.asarray((point + step).clip(0, 1))
