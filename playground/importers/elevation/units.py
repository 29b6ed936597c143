"""The names that elevation files give to units of length."""

import re
import unicodedata

_FOOT, _US_FOOT = 0.3048, 1200 / 3937
_NAMES = {
    0.001: "mm, millimetre",
    0.01: "cm, centimetre",
    0.1: "dm, decimetre",
    1: "m, metre",
    1000: "km, kilometre",
    0.0254: "in, inch, inches",
    _FOOT: "ft, foot, international foot, foot international, intl foot, ift",
    _US_FOOT: "us survey foot, survey foot, us foot, foot us, us ft, ft us, usft, ftus",
    0.9144: "yd, yard",
    1.8288: "fathom",
}
_METRES_IN = {name: size for size, names in _NAMES.items() for name in names.split(", ")}
_NAMELESS = ("", "unknown", "unspecified", "undefined", "none")


def is_named(unit: str | None) -> bool:
    return (unit or "").strip().lower() not in _NAMELESS


def metres_in(unit: str) -> float | None:
    """By its whole name, however that is spelt. None if it is not known.

    >>> metres_in("Meters above sea level"), metres_in("Foot_US"), metres_in("metric mile")
    (1, 0.3048006096012192, None)
    """
    letters = unicodedata.normalize("NFKD", unit).lower().replace(".", "")
    plain = "".join(each for each in letters if not unicodedata.combining(each))
    name = " ".join(re.findall(r"[^\W_]+", plain))
    name = re.sub(r" ?(above .*|asl|amsl)$", "", name)
    name = re.sub(r"(metre|yard|fathom)s$", r"\1", name.replace("meter", "metre"))
    return _METRES_IN.get(name.replace("feet", "foot"))
