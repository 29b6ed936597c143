"""The sections for what people have built. Shapes are in tile widths, to follow the land."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from playground.core.text import tr
from playground.recipe.parameters import Section, parameter, seed_offset

Coordinate = Annotated[float, Field(ge=-512, le=512)]
TilePoint = tuple[Coordinate, Coordinate]
Outline = Annotated[tuple[TilePoint, ...], Field(min_length=3, max_length=200)]
MAX_HOUSES = 50_000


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
    radius: float = parameter(
        52.0,
        "Town radius",
        "About how far a generated town reaches from its middle.",
        unit="m",
        low=10,
        high=1000,
        step=1,
        slider_high=120,
    )
    house_spacing: float = parameter(
        7.0,
        "House spacing",
        "No two houses are closer than this. Their size and their streets follow from it.",
        unit="m",
        low=4,
        high=100,
        step=0.5,
        slider_high=20,
    )
    plan: Literal["market", "grid"] = parameter(
        "market",
        "Street plan",
        "Rings and lanes round a square, with a quay by water; or a bent grid.",
    )
    levelling: float = parameter(
        0.9,
        "Levelling",
        "How far a town's ground is made level.",
        unit="of 1",
        low=0,
        high=1,
        step=0.05,
    )
    grading: float = parameter(
        1.0,
        "Road grading",
        "How far generated roads are cut and filled into slopes. It moves nothing.",
        unit="of 1",
        low=0,
        high=1,
        step=0.05,
    )
    farmland: Literal["patchwork", "scattered"] = parameter(
        "patchwork",
        "Farmland",
        "Rows of hedged fields, or open parcels of any shape.",
    )
    field_reach: float = parameter(
        50.0,
        "Field reach",
        "How far beyond a town its fields lie.",
        unit="m",
        low=0,
        high=1000,
        step=1,
        slider_high=150,
    )
    parcel_size: float = parameter(
        19.0,
        "Parcel size",
        "About how wide a field is, and never under two working cells.",
        unit="m",
        low=8,
        high=500,
        step=1,
        slider_high=60,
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


class Ruins(Section):
    count: int = parameter(
        7, "Rings", "Giant rings along the curve.", unit="rings", low=0, high=200, slider_high=24
    )
    size: float = parameter(
        38.0, "Ring size", "A ring's diameter.", unit="m", low=2, high=1000, step=1, slider_high=100
    )
    decay: float = parameter(
        0.4, "Decay", "How much of the rings has fallen.", unit="of 1", low=0, high=1, step=0.01
    )
    seed_offset: int = seed_offset("ruins")
    curve: tuple[TilePoint, ...] = parameter(
        (),
        "Curve",
        "The Bézier curve that the rings stand on. With none, one is found.",
        allowed="an empty list, or four [x, y] control points in tile widths",
        drawn=True,
    )

    @field_validator("curve")
    @classmethod
    def _is_cubic(cls, curve: tuple[TilePoint, ...]) -> tuple[TilePoint, ...]:
        if len(curve) not in (0, 4):
            raise ValueError(tr("not four points"))
        return curve
