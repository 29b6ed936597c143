"""Drainage on symmetric land, whose ties would otherwise be broken differently on each side."""

from dataclasses import replace

import numpy as np

from playground.core.arrays import Indices, Mask, read_only
from playground.core.compiling import kernel
from playground.generators.terrain.drainage import Drainage


def one_of_each_pair(drainage: Drainage, twins: Indices) -> Drainage:
    """Whole river systems that hold one sample of each pair. With their twins they drain it all."""
    receivers, order = drainage.receivers.copy(), drainage.order.copy()
    flow, is_kept = np.zeros_like(order), np.zeros(len(order), np.bool_)
    count = _keep_one_of_each(read_only(twins.ravel()), receivers, order, is_kept, flow)
    return replace(drainage, receivers=receivers, order=order[:count], flow=flow)


@kernel
def _keep_one_of_each(
    twins: Indices, receivers: Indices, order: Indices, is_kept: Mask, flow: Indices
) -> int:
    """The first of a pair to come up says where both drain. The one kept leads to a kept one."""
    count = 0
    for turn in range(len(order)):
        sample = order[turn]
        if is_kept[sample] or is_kept[twins[sample]]:
            continue
        receiver = receivers[sample]
        if receiver != sample and not is_kept[receiver]:
            sample, receiver = twins[sample], twins[receiver]
        is_kept[sample], receivers[sample], order[count] = True, receiver, sample
        count += 1
    for turn in range(count - 1, -1, -1):
        sample = order[turn]
        flow[sample] += 1
        if receivers[sample] != sample:
            flow[receivers[sample]] += flow[sample]
    return count
