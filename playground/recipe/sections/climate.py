"""The section for warmth and rain."""

from typing import Literal

from playground.recipe.parameters import Section, fraction, parameter

TEMPERATE_LATITUDE = 45.0


class Climate(Section):
    latitude: float = parameter(
        TEMPERATE_LATITUDE,
        "Latitude",
        "The latitude of the map's middle. The equator is 0, and the south is negative.",
        unit="°",
        low=-90,
        high=90,
        step=1,
    )
    span: float = parameter(
        0.0,
        "Latitude span",
        "The degrees of latitude from the map's north edge to its south edge. For a whole planet, "
        "use 180 with latitude 0.",
        unit="°",
        low=0,
        high=180,
        step=1,
    )
    cooling: float = parameter(
        30.0,
        "Cooling",
        "How much colder it gets for each unit of height above the plains. The height scale gives "
        "the metres in one unit.",
        unit="°C",
        low=0,
        high=200,
        step=1,
        slider_high=60,
    )
    rain_contrast: float = fraction(
        0.6,
        "Rain contrast",
        "How far the wind and the latitude decide where it rains. At 0 rain falls evenly.",
    )
    wind: Literal["prevailing", "west", "east", "north", "south"] = parameter(
        "prevailing",
        "Wind from",
        "The wind brings rain from the sea. The prevailing wind is from the west, but from the "
        "east in the tropics and near the poles.",
        when=lambda recipe: recipe.climate.rain_contrast or recipe.landforms,
    )
