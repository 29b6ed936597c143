"""Values and templates in the text of Godot's scenes and resources."""

import base64
import json
from pathlib import Path

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from numpy.typing import ArrayLike

from playground.core.arrays import Floats
from playground.core.shapes import on_circle

KIT = Path(__file__).parents[1] / "kits" / "godot"
_TEMPLATES = Environment(
    loader=FileSystemLoader([KIT, KIT.parent / "native" / "godot"]),
    trim_blocks=True,
    keep_trailing_newline=True,
    undefined=StrictUndefined,
)


def rendered(template: str, **values: object) -> bytes:
    return _TEMPLATES.get_template(template).render(values).encode()


def resource(script: str, **values: object) -> bytes:
    """A .tres file. Each value is in Godot's own notation."""
    head = '[gd_resource type="Resource" format=3]\n\n'
    head += f'[ext_resource type="Script" path="{script}" id="script"]\n\n[resource]\n'
    values = {"script": 'ExtResource("script")', **values}
    return (head + "".join(f"{name} = {value}\n" for name, value in values.items())).encode()


def literal(value: object) -> str:
    """Lists, dictionaries, numbers and printable text, for which JSON is Godot's own notation."""
    return json.dumps(value, ensure_ascii=False)


def packed(array: np.ndarray, kind: str = "<f4") -> str:
    """In base64, which Godot reads many times as quickly as a list."""
    return base64.b64encode(array.astype(kind).tobytes()).decode()


def numbers(values: ArrayLike) -> str:
    return str(np.asarray(values, np.float64).round(4).ravel().tolist())[1:-1]


def standing(foot: Floats, heading: float) -> str:
    """The transform of an upright node. It looks down its own −z."""
    east, south = on_circle(np.array(heading / 360))
    return f"Transform3D({numbers((-south, 0, -east, 0, 1, 0, east, 0, -south, *foot))})"
