"""A binary min-heap for kernels. Each key holds a priority, and an index in its low bits."""

import numpy as np
from numpy.typing import NDArray

from playground.core.compiling import inlined


@inlined
def heap_push(heap: NDArray[np.int64], at: int, key: np.int64) -> None:
    """`at` is the heap's size before the push."""
    while at and heap[np.uint64((at - 1) >> 1)] > key:
        heap[np.uint64(at)], at = heap[np.uint64((at - 1) >> 1)], (at - 1) >> 1
    heap[np.uint64(at)] = key


@inlined
def heap_pop(heap: NDArray[np.int64], size: int) -> np.int64:
    """`size` is the heap's size after the pop."""
    least, at = heap[0], 0
    while 2 * at + 1 < size:
        child = 2 * at + 1
        child += heap[np.uint64(child + 1)] < heap[np.uint64(child)]
        heap[np.uint64(at)], at = heap[np.uint64(child)], child
    heap_push(heap, at, heap[size])
    return np.int64(least)
