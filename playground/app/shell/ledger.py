"""What one browser has been sent, and so which layers its next frame needs."""

import time
from collections.abc import Hashable, Iterable

from playground.app.shell.pump import Step
from playground.app.state.frame import Layer, Priority
from playground.app.state.plan import Plan, Scope

# How far a throttled layer may fall behind in a drag.
THROTTLE_SECONDS = 0.1


class Ledger:
    def __init__(self) -> None:
        self._sent: dict[str, tuple[Hashable, Hashable]] = {}
        """Each layer's inputs, and the shortcuts with which it was drawn."""
        self._behind_since: dict[str, float] = {}

    def stale(self, layers: Iterable[Layer], plan: Plan) -> list[Layer]:
        """Those that the browser lacks, and that this plan makes enough of the map to draw."""
        return [
            layer
            for layer in layers
            if layer.needs <= plan.scope
            and self._sent.get(layer.name)
            not in ((layer.inputs, None), (layer.inputs, plan.shortcuts))
        ]

    def is_due(self, layer: Layer, plan: Plan, step: Step, in_drag: bool = True) -> bool:
        """Whether this step draws a layer that is stale."""
        if layer.priority is Priority.LATE:
            return step is Step.LATE
        is_throttled = layer.priority is Priority.THROTTLED or (
            layer.priority is Priority.SIDE and plan.scope < Scope.DRAFT
        )
        if is_throttled and step is Step.QUICK:
            now = time.monotonic()
            behind = now - self._behind_since.setdefault(layer.name, now)
            return in_drag and behind >= THROTTLE_SECONDS
        return True

    def record(self, layers: Iterable[Layer], plan: Plan) -> None:
        for layer in layers:
            self._sent[layer.name] = layer.inputs, plan.shortcuts if layer.has_draft else None
            self._behind_since.pop(layer.name, None)
