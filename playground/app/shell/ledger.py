"""What one browser has been sent, and so which layers its next frame needs."""

import time
from collections.abc import Hashable, Iterable

from playground.app.shell.pump import Step
from playground.app.state.scene import Layer

# How far a layer that is aside may fall behind in a drag.
ASIDE_SECONDS = 0.1


class Ledger:
    def __init__(self) -> None:
        self._sent: dict[str, tuple[Hashable, bool]] = {}
        self._behind_since: dict[str, float] = {}

    def stale(self, layers: Iterable[Layer], draft: bool) -> list[Layer]:
        return [
            layer
            for layer in layers
            if self._sent.get(layer.name) not in ((layer.inputs, False), (layer.inputs, draft))
        ]

    def is_due(self, layer: Layer, step: Step) -> bool:
        """Whether this step draws a layer that is stale."""
        if layer.is_late:
            return step is Step.LATE
        if layer.is_aside and step is Step.QUICK:
            now = time.monotonic()
            return now - self._behind_since.setdefault(layer.name, now) >= ASIDE_SECONDS
        return True

    def record(self, layers: Iterable[Layer], draft: bool) -> None:
        for layer in layers:
            self._sent[layer.name] = layer.inputs, draft and layer.has_draft
            self._behind_since.pop(layer.name, None)
