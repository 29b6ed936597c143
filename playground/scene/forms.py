"""What is known of each built-in tree and prop without building its mesh."""

from typing import NamedTuple


class Base(NamedTuple):
    """The lowest ring of a model, which must lie under the ground. It is in the model's units."""

    level: float
    radius: float
    lean: float = 0
    """From 0 for a thing that stands upright to 1 for one that lies with the slope."""


class Form(NamedTuple):
    """How it is bedded in the ground, and how it is painted from above."""

    base: Base
    lobes: int = 0
    """How many bulges or limbs it has round its axis."""
    ragged: float = 0
    """How deep the notches between the lobes are, as a share of its radius."""
    swirl: float = 1
    """How far the lobes twist, from the middle to the edge."""
    pointedness: float = 0
    """From 0 for a dome to 1 for a cone."""
    rim: float = 0
    """How much darker its edge is."""
    clearance: float = 0
    """The bare trunk's share of its height."""


FORMS = {
    "oak": Form(Base(-0.08, 0.09), lobes=6, ragged=0.08, clearance=0.22, swirl=5),
    "pine": Form(Base(-0.08, 0.08), lobes=11, ragged=0.08, pointedness=1, clearance=0.16),
    "birch": Form(Base(-0.08, 0.065), lobes=6, ragged=0.08, clearance=0.24, swirl=5),
    "palm": Form(Base(-0.08, 0.07), lobes=7, ragged=0.3, clearance=0.82),
    "cactus": Form(Base(-0.05, 0.17), lobes=3, ragged=0.22),
    "acacia": Form(Base(-0.08, 0.065), lobes=5, ragged=0.12, clearance=0.64, swirl=5),
    "boulder": Form(Base(-0.2, 0.4, 1), lobes=4, ragged=0.07, rim=0.15),
    "bush": Form(Base(-0.15, 0.25, 0.7), lobes=5, ragged=0.1, swirl=5),
    "reed": Form(Base(-0.15, 0.28), lobes=9, ragged=0.36),
    "tuft": Form(Base(-0.08, 0.15, 0.5), lobes=7, ragged=0.36),
    "crystal": Form(Base(-0.15, 0.22, 0.6), lobes=4, ragged=0.16, pointedness=1),
    "stump": Form(Base(-0.18, 0.5, 0.2), rim=0.5),
    "marker": Form(Base(0, 0), rim=0.7, swirl=5),
    "house": Form(Base(-0.24, 0.71)),
}
