"""Names, a legend and a scale bar over a finished picture. They grow with it."""

import math
from collections.abc import Iterable, Iterator
from html import escape
from typing import NamedTuple

import numpy as np
from PIL import Image

from playground.core.arrays import Picture
from playground.core.images import INK, SERIF, decode_picture, render_svg
from playground.core.text import text_width, tr
from playground.generators.names.landmarks import Landmark
from playground.pipeline.pipeline import Pipeline
from playground.render.legends import Legend
from playground.render.overlays import OVERLAYS
from playground.render.styles import STYLES
from playground.render.viewport import Viewport

# The layout's own units along the picture's longer side.
_SHEET = 1000
_MARGIN, _PADDING, _TEXT, _LINE, _BAR = 12, 8, 11, 16, 220
_MOST_ROWS = 12
# How far a name may step down or up to find room.
_STEPS = 0, 15, -15, 28, -28, -44, -62


class Name(NamedTuple):
    kind: str
    text: str
    x: float
    y: float
    """As shares of the picture's width and height."""
    turn: float
    """In degrees clockwise."""


class _Font(NamedTuple):
    """As in `labels.css`."""

    size: float
    style: str
    colour: str = "#e2f5ff"
    halo: str = "#0f3350"
    spacing: float = 0
    drop: float = 0
    """How far the text's middle lies below the place that it names."""


_FONTS = {
    "town": _Font(14, 'font-weight="bold"', "#fffdf4", "#141a20", drop=5),
    "range": _Font(10.5, 'font-weight="bold"', "#fffdf4", "#141a20", spacing=0.2),
    "sea": _Font(16, 'font-style="italic"', spacing=0.14),
    "lake": _Font(13, 'font-style="italic"'),
    "river": _Font(13, 'font-style="italic"', drop=-11),
}


class _Rect(NamedTuple):
    """A box, by its middle and half its sides."""

    x: float
    y: float
    across: float
    down: float

    def overlaps(self, other: "_Rect") -> bool:
        shares_rows = abs(self.y - other.y) < self.down + other.down
        return shares_rows and abs(self.x - other.x) < self.across + other.across


def names_in(landmarks: Iterable[Landmark], viewport: Viewport) -> list[Name]:
    left, top, right, bottom = viewport.box
    return [
        Name(kind, name, (x - left) / (right - left), (y - top) / (bottom - top), turn)
        for kind, _, name, (x, y), heading, _, _ in landmarks
        # A river's name runs along it, and is never upside down.
        for turn in [(heading + 90) % 180 - 90]
        if left <= x <= right and top <= y <= bottom
    ]


def legend_of(pipeline: Pipeline, view: str, overlay: str | None) -> Legend:
    """An overlay hides the view's colours."""
    if overlay not in OVERLAYS:
        return STYLES[view].legend(pipeline)
    return Legend(
        swatches=[
            (tr(name), f"{tint.colour}{round(255 * tint.fill):02x}")
            for name, tint in OVERLAYS[overlay].key.items()
        ]
    )


def annotated(
    picture: Picture, names: Iterable[Name], legend: Legend | None, metres_wide: float | None
) -> Picture:
    """With no width there is no scale bar. A name that finds no room is left out."""
    rows, columns = picture.shape[:2]
    longer = max(rows, columns)
    sheet = width, height = _SHEET * columns / longer, _SHEET * rows / longer
    panels = []
    if metres_wide:
        panels.append(_panel(*_scale_bar(metres_wide / width), sheet, is_left=True))
    if legend:
        draw = _swatches if legend.swatches else _bar
        panels.append(_panel(*draw(legend), sheet, is_left=False))
    drawn = [svg for svg, _ in panels] + [*_names(names, sheet, [place for _, place in panels])]
    if not drawn:
        return picture
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{columns}" height="{rows}" '
        f'viewBox="0 0 {width} {height}" font-family="{SERIF}" font-size="{_TEXT}" fill="{INK}">'
        f"{''.join(drawn)}</svg>"
    )
    over = Image.fromarray(decode_picture(render_svg(svg, columns)))
    return np.asarray(Image.alpha_composite(Image.fromarray(picture), over))


def _names(names: Iterable[Name], sheet: tuple[float, float], taken: list[_Rect]) -> Iterator[str]:
    for kind, text, x, y, turn in names:
        size, style, colour, halo, spacing, drop = _FONTS[kind]
        shown = text.upper() if kind == "range" else text
        length = size * (
            text_width(shown) * (1.35 if kind == "range" else 1.1) + spacing * len(shown)
        )
        sine, cosine = math.sin(math.radians(turn)), math.cos(math.radians(turn))
        halves = np.array([[cosine, abs(sine)], [abs(sine), cosine]]) @ (length, size) / 2 + 2
        for step in _STEPS:
            middle = np.multiply((x, y), sheet) + (step + drop) * np.array([-sine, cosine])
            place = _Rect(*middle.clip(halves, sheet - halves), *halves)
            if not any(map(place.overlaps, taken)):
                taken.append(place)
                yield (
                    f'<text transform="translate({place.x:.1f} {place.y:.1f}) rotate({turn:.1f})" '
                    f'y="{0.35 * size:.1f}" text-anchor="middle" font-size="{size}" {style} '
                    f'letter-spacing="{spacing * size:.1f}" fill="{colour}" stroke="{halo}" '
                    'stroke-opacity="0.75" stroke-width="2.6" stroke-linejoin="round" '
                    f'paint-order="stroke">{escape(shown)}</text>'
                )
                break


def _panel(
    content: str, size: tuple[float, float], sheet: tuple[float, float], is_left: bool
) -> tuple[str, _Rect]:
    """In a bottom corner. On a narrow picture it shrinks, to leave room for the other panel."""
    width, height = np.add(size, 2 * _PADDING)
    scale = min(1, (0.3 if is_left else 0.55) * sheet[0] / width, 0.6 * sheet[1] / height)
    across, down, margin = scale * width / 2, scale * height / 2, scale * _MARGIN
    x, y = margin + across if is_left else sheet[0] - margin - across, sheet[1] - margin - down
    return (
        f'<g transform="translate({x - across:.2f} {y - down:.2f}) scale({scale:.4f})">'
        f'<rect width="{width:.1f}" height="{height:.1f}" rx="5" fill="white" opacity="0.85"/>'
        f'<g transform="translate({_PADDING} {_PADDING})">{content}</g></g>',
        _Rect(x, y, across, down),
    )


def _scale_bar(metres_per_unit: float) -> tuple[str, tuple[float, float]]:
    """The longest round length that is at most a fifth of the sheet."""
    most = metres_per_unit * _SHEET / 5
    power = 10.0 ** math.floor(math.log10(most))
    metres = max(power * factor for factor in (1, 2, 5) if power * factor <= most)
    length = metres / metres_per_unit
    text = f"{metres / 1000:,g} km" if metres >= 1000 else f"{metres:g} m"
    return (
        f'<path d="M0 0v5h{length:.2f}v-5" fill="none" stroke="{INK}" stroke-width="1.5"/>'
        f'<text x="{length / 2:.1f}" y="19" text-anchor="middle">{text}</text>',
        (length, 19),
    )


def _swatches(legend: Legend) -> tuple[str, tuple[float, float]]:
    count = len(legend.swatches)
    rows = math.ceil(count / (columns := math.ceil(count / _MOST_ROWS)))
    width = 20 + 1.1 * _TEXT * max(text_width(label) for label, _ in legend.swatches)
    entries = (
        f'<g transform="translate({number // rows * width:.1f} {number % rows * _LINE})">'
        f'<rect width="11" height="11" rx="2" fill="{colour}" stroke="#0006" stroke-width="0.6"/>'
        f'<text x="16" y="9.5">{escape(label)}</text></g>'
        for number, (label, colour) in enumerate(legend.swatches)
    )
    return "".join(entries), (columns * width, rows * _LINE - 5)


def _bar(legend: Legend) -> tuple[str, tuple[float, float]]:
    widest = max(text_width(text) for _, text in legend.ticks)
    length = max(_BAR, 1.1 * _TEXT * widest * len(legend.ticks))
    stops = (f'<stop offset="{at}" stop-color="{colour}"/>' for at, colour in legend.colours)
    anchors: dict[float, str] = {0: "start", 1: "end"}
    ticks = (
        f'<text x="{at * length:.1f}" y="22" text-anchor="{anchors.get(at, "middle")}">'
        f"{escape(text)}</text>"
        for at, text in legend.ticks
    )
    return (
        f'<linearGradient id="bar">{"".join(stops)}</linearGradient>'
        f'<rect width="{length:.1f}" height="9" rx="3" fill="url(#bar)"/>{"".join(ticks)}',
        (length, 23),
    )
