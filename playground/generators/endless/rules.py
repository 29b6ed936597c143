"""Rules as the kernels take them: rows of a field, a sign and a bound, in groups."""

import numpy as np

from playground.core.compiling import inlined
from playground.generators.endless.model import Settings

SIGNS = ">=", "<=", "==", "!=", ">", "<"


@inlined
def group_at(settings: Settings, number: float) -> slice:
    return slice(int(settings.first_rules[int(number)]), int(settings.first_rules[int(number) + 1]))


@inlined
def compare(value: np.float32, sign: float, bound: np.float32) -> bool:
    """`sign` is a place in `SIGNS`."""
    return bool(
        (value > bound) & ((sign == 0) | (sign == 3) | (sign == 4))
        | (value < bound) & ((sign == 1) | (sign == 3) | (sign == 5))
        | (value == bound) & (sign <= 2)
    )
