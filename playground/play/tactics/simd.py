"""A SIMD lerp of eight floats. Numba would not vectorise so short a loop by itself."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from playground.core.arrays import Field
from playground.core.compiling import inlined

LANES = 8


@inlined
def resample(
    targets: Field, count: int, sources: Field, pitch: float, scale: float, keeps_higher: bool
) -> None:
    """In each lane, set the first targets to `scale` × the sources, read every `pitch` of a row."""
    step = np.int64(pitch * 2**32)
    for at in range(count):
        fraction = np.float32(np.uint32(at * step)) * np.float32(2.0**-32)
        _mix(targets, at, sources, at * step >> 32, fraction, np.float32(scale), keeps_higher)


@intrinsic  # type: ignore[untyped-decorator]
def _mix(
    _typing: Any,
    targets: Any,
    at: Any,
    sources: Any,
    before: Any,
    fraction: Any,
    scale: Any,
    keeps_higher: Any,
) -> Any:
    def write(context: Any, builder: Any, signature: Any, values: Any) -> None:
        vector, index = ir.VectorType(ir.FloatType(), LANES), ir.IntType(32)

        def row(argument: int) -> Any:
            array = context.make_array(signature.args[argument])(context, builder, values[argument])
            rows = builder.bitcast(array.data, vector.as_pointer())
            return builder.gep(rows, [values[argument + 1]])

        def broadcast(argument: int) -> Any:
            first = builder.insert_element(vector(ir.Undefined), values[argument], index(0))
            return builder.shuffle_vector(first, first, ir.VectorType(index, LANES)(None))

        target, source = row(0), row(2)
        old, low, high = (
            builder.load(each, align=4)
            for each in (target, source, builder.gep(source, [index(1)]))
        )
        mixed = builder.fadd(low, builder.fmul(builder.fsub(high, low), broadcast(4)))
        new = builder.fmul(mixed, broadcast(5))
        higher = builder.select(builder.fcmp_ordered(">", new, old), new, old)
        builder.store(builder.select(values[6], higher, new), target, align=4)

    return types.void(targets, at, sources, before, fraction, scale, keeps_higher), write
