"""The sections for what people have built. Shapes are in tile widths, to follow the land."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from playground.core.text import tr
from playground.recipe.parameters import Section, fraction, metres, parameter, seed_offset

Coordinate = Annotated[float, Field(ge=-512, le=512)]
TilePoint = tuple[Coordinate, Coordinate]
Outline = Annotated[tuple[TilePoint, ...], Field(min_length=3, max_length=200)]
MAX_HOUSES = 50_000
_ROAD_WIDTH = 3.4


class Towns(Section):
    count: int = parameter(
        4,
        "Generated towns",
        "Towns to generate on flat, dry land, besides any that are drawn.",
        unit="towns",
        low=0,
        high=64,
        slider_high=12,
        common=True,
    )
    radius: float = metres(
        52.0,
        "Town radius",
        "About how far a generated town reaches from its middle.",
        (10, 120),
        1,
        scales_as="site",
    )
    house_spacing: float = metres(
        7.0,
        "House spacing",
        "No two houses are closer than this. The sizes of houses and streets follow from it.",
        (4, 20),
        0.5,
        scales_as="object",
    )
    plan: Literal["mixed", "hamlet", "village", "walled", "market", "grid"] = parameter(
        "mixed",
        "Street plan",
        "Mixed has hamlets, villages and walled towns, by their size. Their streets follow the "
        "roads and the ground. Market has ring streets round a square, and grid a bent grid.",
    )
    levelling: float = fraction(
        0.9, "Levelling", "How far a town's ground is made level.", step=0.05
    )
    road_width: float = metres(
        _ROAD_WIDTH,
        "Road width",
        "The width of generated roads and their bridges. Cuttings, quays and hedges scale too.",
        (1, 12),
        0.1,
        scales_as="object",
    )
    grading: float = fraction(
        1.0,
        "Road grading",
        "How much the ground under generated roads is levelled on slopes. The roads and all else "
        "stay where they are.",
        step=0.05,
    )
    farmland: Literal["patchwork", "scattered"] = parameter(
        "patchwork",
        "Farmland",
        "Patchwork has rows of hedged fields. Scattered has open fields of any shape.",
    )
    field_reach: float = metres(
        50.0,
        "Field reach",
        "How far beyond a town its fields lie.",
        (0, 150),
        1,
        low=0,
        scales_as="site",
    )
    parcel_size: float = metres(
        19.0,
        "Parcel size",
        "About how wide a field is. None is narrower than an eighth of a tile.",
        (8, 60),
        1,
        scales_as="site",
    )
    seed_offset: int = seed_offset("towns")
    drawn: tuple[Outline, ...] = parameter(
        (),
        "Drawn towns",
        "Outlines made by hand. One that crosses itself is filled by the even-odd rule.",
        allowed="a list of up to 128 outlines, each of 3 to 200 [x, y] corners in tile widths",
        count=(0, 128),
        drawn=True,
    )

    @property
    def road_scale(self) -> float:
        """The factor for a road's other lengths, which are given for the default width."""
        return self.road_width / _ROAD_WIDTH


class Ruins(Section):
    count: int = parameter(
        7,
        "Rings",
        "The number of giant stone rings. They stand along a curve.",
        unit="rings",
        low=0,
        high=200,
        slider_high=24,
    )
    size: float = metres(38.0, "Ring size", "A ring's diameter.", (2, 100), 1, scales_as="site")
    decay: float = fraction(0.4, "Decay", "How much of the rings has fallen.")
    seed_offset: int = seed_offset("ruins")
    curve: tuple[TilePoint, ...] = parameter(
        (),
        "Curve",
        "The Bézier curve that the rings stand on. If it is empty, one is generated.",
        allowed="an empty list, or four [x, y] control points in tile widths",
        drawn=True,
    )

    @field_validator("curve")
    @classmethod
    def _is_cubic(cls, curve: tuple[TilePoint, ...]) -> tuple[TilePoint, ...]:
        if len(curve) not in (0, 4):
            raise ValueError(tr("not four points"))
        return curve
