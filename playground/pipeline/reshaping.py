"""A user's own step in the pipeline."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from playground.core import checks
from playground.core.arrays import Field
from playground.core.text import tr

ReshapeFunction = Callable[[Field, float], ArrayLike]
"""From heights, and the metres between their samples, to new heights."""


@dataclass(frozen=True, eq=False)
class Reshape:
    """One use of a function. No two uses share results, since what it reads may have changed."""

    function: ReshapeFunction

    @property
    def name(self) -> str:
        return getattr(self.function, "__name__", type(self.function).__name__)

    @property
    def note(self) -> str:
        return tr(
            "This land was reshaped by {name}(), so its recipe alone will not remake it.",
            name=self.name,
        )

    def apply(self, heights: Field, spacing: float, wrap: bool) -> Field:
        name = tr("The result of {name}", name=self.name)
        result = np.array(checks.finite_grid(name, self.function(heights.copy(), spacing)))
        if result.shape != heights.shape:
            raise ValueError(
                tr(
                    "{name} has shape {shape}, but must keep the shape {wanted}.",
                    name=name,
                    shape=result.shape,
                    wanted=heights.shape,
                )
            )
        if wrap:
            result[:, -1] = result[:, 0]
        return result


def as_reshape(function: ReshapeFunction | Reshape | None) -> Reshape | None:
    if function is None or isinstance(function, Reshape):
        return function
    if not callable(function):
        raise checks.refusal("reshape", function, tr("a function of heights and their spacing"))
    return Reshape(function)
