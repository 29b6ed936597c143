"""The sections for water and what it does to the land."""

from typing import Any, Literal

from playground.recipe.parameters import HEIGHT_UNIT, Section, fraction, metres, parameter
from playground.recipe.sections.arena import has_no_arena
from playground.recipe.sections.land import PLAIN_HEIGHT

BEACH, TREE_LINE = 0.014, 0.6

SEA_LEVEL = 0.315


def _line(default: float, title: str, description: str) -> Any:
    ends = {"low": -20, "high": 20, "slider_low": 0, "slider_high": 2}
    return parameter(default, title, description, unit=HEIGHT_UNIT, step=0.01, **ends)


class Erosion(Section):
    strength: float = fraction(0.5, "Erosion", "How deep running water cuts valleys.", common=True)
    branching: bool = parameter(
        True,
        "Branching valleys",
        "Valleys wander and join. Without this, those on a smooth slope run straight along the "
        "grid.",
        when=lambda recipe: recipe.erosion.strength,
    )
    gullies: float = fraction(
        0.85,
        "Gullies",
        "Adds gullies, crests, fans and scree at every level of detail. Rivers, towns and trees "
        "stay where they are.",
        when=lambda recipe: (
            recipe.erosion.strength
            and (recipe.terrain.tile_size > 16 or recipe.terrain.method == "endless")
        ),
    )
    coasts: float = fraction(
        0.8,
        "Coasts",
        "Cliffs on headlands, and beaches in bays.",
        when=lambda recipe: recipe.erosion.strength,
    )
    strata: float = fraction(
        0.0, "Strata", "How far the land above the plains steps up in benches and cliffs."
    )
    bed_thickness: float = metres(
        14.0,
        "Bed thickness",
        "About how high one of those steps is.",
        (2, 60),
        0.5,
        scales_as="height",
        when=lambda recipe: recipe.erosion.strata,
    )

    def share(self, name: Literal["gullies", "coasts"]) -> float:
        """The strength of the gullies or the coasts, which is 0 if there is no erosion."""
        return float(getattr(self, name)) if self.strength else 0


class Water(Section):
    sea_level: float = parameter(
        SEA_LEVEL,
        "Sea level",
        "All ground below this height is under water. A generated plain lies at 0.35.",
        unit=HEIGHT_UNIT,
        low=-10,
        high=10,
        step=0.005,
        slider_low=0,
        slider_high=1,
        common=True,
    )
    rivers: float = fraction(
        0.5,
        "Rivers",
        "Higher values turn smaller streams into rivers.",
        common=True,
        when=has_no_arena,
    )
    lakes: float = fraction(
        0.5, "Lakes", "Higher values fill smaller hollows with lakes.", when=has_no_arena
    )


class Cover(Section):
    moisture: float = fraction(0.5, "Moisture", "Dry grass gives way to green as this rises.")
    beach: float = parameter(
        BEACH,
        "Beach",
        "Sand reaches about this far above the sea.",
        unit=HEIGHT_UNIT,
        low=0.0001,
        high=1,
        step=0.001,
        slider_low=0.001,
        slider_high=0.06,
    )
    plains: float = _line(
        PLAIN_HEIGHT,
        "Plains",
        "The height of the plains. Ground above it is drier. On fractal and imported land, tile "
        "types are worked out from this height.",
    )
    tree_line: float = _line(
        TREE_LINE,
        "Tree line",
        "Woods thin out above about this height. Pines and rock begin below it.",
    )
    snow_line: float = _line(0.88, "Snow line", "Snow lies above about this height.")
