"""`reshape=`: a user's function of all the heights, as a landform that no file can hold."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from playground.core import checks
from playground.core.arrays import Field, Floats
from playground.core.text import tr
from playground.landforms.kinds import Kind
from playground.landforms.site import Site
from playground.recipe.sections.landforms import Landform, model_of

Reshape = Callable[[Field, float], ArrayLike]
"""From heights, and the metres between their samples, to new heights."""


def as_step(function: object) -> Landform:
    if not callable(function):
        raise checks.refusal("reshape", function, tr("a function of heights and their spacing"))
    name = getattr(function, "__name__", type(function).__name__)
    kind = Kind(name, partial(_in_units, function))
    return model_of(kind).model_construct(kind=kind.name, name=name)


def _in_units(function: Reshape, heights: Floats, _x: Floats, _y: Floats, site: Site) -> ArrayLike:
    result = function((heights / site.height_scale).astype(np.float32), site.spacing)
    result = np.asarray(result)
    return result * np.float64(site.height_scale) if result.dtype.kind in "biuf" else result


def reshape_note(step: Landform | None) -> str:
    """It is empty if there is no such step."""
    if step is None:
        return ""
    return tr(
        "This land was reshaped by {name}(), so its recipe alone will not remake it.",
        name=step.name,
    )
