"""What a style's colours mean."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Legend:
    """A bar of colours and its labels, each at its place from 0 to 1; or a list of swatches."""

    colours: list[tuple[float, str]] = field(default_factory=list)
    ticks: list[tuple[float, str]] = field(default_factory=list)
    swatches: list[tuple[str, str]] = field(default_factory=list)
    """Each a label and a colour."""


def block_legend(labels: Iterable[str], colours: Sequence[str]) -> Legend:
    count = len(colours)
    stops = [
        ((index + end) / count, colour) for index, colour in enumerate(colours) for end in (0, 1)
    ]
    return Legend(stops, [((index + 0.5) / count, label) for index, label in enumerate(labels)])
