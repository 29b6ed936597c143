"""Drainage on symmetric land, whose ties would otherwise be broken differently on each side."""

from dataclasses import replace

import numpy as np

from playground.core.arrays import Indices, Mask, read_only
from playground.core.compiling import kernel
from playground.generators.terrain.drainage import Drainage


def one_of_each_pair(drainage: Drainage, twins: Indices) -> Drainage:
    """Keep whole river systems with one sample of each twin pair. Their twins drain the rest."""
    receivers, order = drainage.receivers.copy(), drainage.order.copy()
    flow, is_kept = np.zeros_like(order), np.zeros(len(order), np.bool_)
    count = _keep_one_of_each(read_only(twins.ravel()), receivers, order, is_kept, flow)
    return replace(drainage, receivers=receivers, order=order[:count], flow=flow)


@kernel
def _keep_one_of_each(
    twins: Indices, receivers: Indices, order: Indices, is_kept: Mask, flow: Indices
) -> int:
    """The earlier sample of a pair sets both directions. Kept samples drain to kept samples."""
    count = 0
    for index in range(len(order)):
        sample = order[index]
        if is_kept[sample] or is_kept[twins[sample]]:
            continue
        receiver = receivers[sample]
        if receiver != sample and not is_kept[receiver]:
            sample, receiver = twins[sample], twins[receiver]
        is_kept[sample], receivers[sample], order[count] = True, receiver, sample
        count += 1
    for index in range(count - 1, -1, -1):
        sample = order[index]
        flow[sample] += 1
        if receivers[sample] != sample:
            flow[receivers[sample]] += flow[sample]
    return count
