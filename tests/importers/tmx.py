"""Small Tiled maps in XML, with tiles of 16 pixels."""

import os
import subprocess

from tests.exporters.readers import program

NUMBERS = {" ": 0, ".": 1, "#": 2, "+": 3}


def attributes(values):
    return " ".join(f'{name}="{value}"' for name, value in values.items())


def tileset(inner="", **more):
    values = {"name": "art", "tilewidth": 16, "tileheight": 16, "tilecount": 4, "columns": 4}
    image = '<image source="art.png" width="64" height="16"/>'
    return f"<tileset {attributes(values | more)}>{image}{inner}</tileset>"


def embedded(inner="", **more):
    return tileset(inner, firstgid=1, **more)


def layer(name, rows, inner="", numbers=NUMBERS, **more):
    width = max(map(len, rows))
    data = ",".join(str(numbers.get(sign, 0)) for row in rows for sign in row.ljust(width))
    values = attributes({"name": name, "width": width, "height": len(rows), **more})
    return f'<layer {values}>{inner}<data encoding="csv">{data}</data></layer>'


def only(sign, name, rows, **more):
    return layer(name, rows, numbers={sign: NUMBERS[sign]}, **more)


def thing(x, y, width=0, height=0, inner="", **more):
    values = {"x": x, "y": y, "width": width, "height": height, **more}
    return f"<object {attributes(values)}>{inner}</object>"


def objects(name, *things, **more):
    return f"<objectgroup {attributes({'name': name, **more})}>{''.join(things)}</objectgroup>"


def flag(name, value="true"):
    return f'<properties><property name="{name}" type="bool" value="{value}"/></properties>'


def tmx(*layers, tileset=None, width=7, height=5):
    values = {"orientation": "orthogonal", "width": width, "height": height}
    values |= {"tilewidth": 16, "tileheight": 16}
    return f"<map {attributes(values)}>{tileset or embedded()}{''.join(layers)}</map>"


def run(name, *arguments):
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run((program(name), *arguments), env=environment, check=True)
