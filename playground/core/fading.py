"""Smoothstep, for kernels."""

from playground.core.compiling import inlined


@inlined
def ramp(value: float, low: float, high: float) -> float:
    """0 at `low`, 1 at `high`, and a cubic between. Either may be the greater."""
    along = min(max((value - low) / (high - low), 0.0), 1.0)
    return along * along * (3 - 2 * along)
