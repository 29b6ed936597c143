"""Drainage on symmetric land, whose ties would otherwise be broken differently in each copy."""

from dataclasses import replace

import numpy as np

from playground.core.arrays import Indices, read_only
from playground.core.compiling import inlined, kernel
from playground.core.symmetry import Symmetry
from playground.generators.symmetric_grids import image_numbers, original_numbers
from playground.generators.terrain.drainage import Drainage
from playground.generators.terrain.flooding import Keys

_NONE = -1


def without_twins(drainage: Drainage, symmetry: Symmetry) -> Drainage:
    """Keep whole river systems, with one sample of each set of twins. Copies drain the rest."""
    rows, columns = drainage.heights.shape
    shape = rows, columns + symmetry.wrap

    def without_seam(numbers: Indices) -> Indices:
        own = numbers[..., :columns]
        return read_only(own - own // shape[1] if symmetry.wrap else own)

    images = without_seam(image_numbers(shape, symmetry)).reshape(symmetry.copies, -1)
    originals = without_seam(original_numbers(shape, symmetry)).ravel()
    receivers, stand_ins, order = np.full((3, rows * columns), _NONE, np.int32)
    levels, flow = drainage.levels.copy(), np.zeros_like(order)
    before = drainage.receivers, drainage.order, drainage.levels.ravel()
    count = _keep_one_of_each(
        images, originals, columns, *before, stand_ins, receivers, order, levels.ravel(), flow
    )
    return replace(drainage, levels=levels, receivers=receivers, order=order[:count], flow=flow)


@kernel
def _keep_one_of_each(
    images: Indices,
    originals: Indices,
    columns: int,
    old_receivers: Indices,
    old_order: Indices,
    old_levels: Keys,
    stand_ins: Indices,
    receivers: Indices,
    order: Indices,
    levels: Keys,
    flow: Indices,
) -> int:
    """The earliest of some twins sets the direction of all. Kept samples drain to kept samples.

    `stand_ins` holds, for each original, the one of its images that is kept.
    """
    count = 0
    for sample in old_order:
        if stand_ins[originals[sample]] != _NONE:
            continue
        kept = receiver = sample
        if old_receivers[sample] != sample:
            receiver = stand_ins[originals[old_receivers[sample]]]
            kept = images[_nearest_copy(images, old_receivers[sample], receiver, columns), sample]
        stand_ins[originals[sample]] = kept
        # Where twins fall between samples, two may round to the same one.
        if receivers[kept] == _NONE:
            receivers[kept], levels[kept], order[count] = receiver, old_levels[sample], kept
            count += 1
    for index in range(count - 1, -1, -1):
        sample = order[index]
        flow[sample] += 1
        if receivers[sample] != sample:
            flow[receivers[sample]] += flow[sample]
    return count


@inlined
def _nearest_copy(images: Indices, sample: int, target: int, columns: int) -> int:
    """The transform that takes a sample nearest to the target."""
    for copy in range(len(images)):
        if images[copy, sample] == target:
            return copy
    nearest, least = 0, 2**62
    for copy in range(len(images)):
        image = images[copy, sample]
        away = abs(image // columns - target // columns) + abs(image % columns - target % columns)
        if away < least:
            nearest, least = copy, away
    return nearest
