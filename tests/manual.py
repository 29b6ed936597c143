"""`python -m tests.manual` remakes the manual's tables of parameters and metrics."""

from pathlib import Path

from playground import METRICS
from playground.recipe.model import parameters

DOCS = Path(__file__).parent.parent / "docs"

PARAMETERS_OPENING = """\
# Parameters

Use this page to look up a setting of a recipe. Each parameter has a *path*, by which you set it in
Python:

```python
import playground as pg

recipe = pg.Recipe().with_changes({"terrain.roughness": 0.6, "props.0.spacing": 20})
assert recipe.terrain.roughness == 0.6
```

On the command line the path is a flag, as in `playground --terrain.roughness 0.6`. In the app, type
a few words into the sidebar's search box to find the control.

![Finding a parameter in the sidebar](pictures/parameters.jpg)

## All parameters

In a path, N stands for an item's index in its list, counted from 0. This page is generated from the
code by `python -m tests.manual`.

| Path | Default | Unit | Takes | Meaning |
|---|---|---|---|---|"""

METRICS_OPENING = """\
# Metrics

A *metric* is a number that is measured on a map. Use metrics to compare maps, and to write the
rules of [a search or a tuning](exploring.md). Ask for one by its name, or for a whole group by the
part before the dot:

```python
import playground as pg

numbers = pg.measure(pg.generate(), ["terrain.water_share", "dungeon"])
print(numbers["terrain.water_share"], numbers["dungeon.boss_distance"])
```

On the command line, `playground measure` prints them. You can also
[write a metric of your own](exploring.md#search).

![Two metrics of a sweep, charted](pictures/explore.jpg)

## All metrics

The unit "of 1" means a share from 0 to 1. NAME stands for the name of one of your props or biomes.
This page is generated from `pg.METRICS` by `python -m tests.manual`.

| Name | Unit | Meaning |
|---|---|---|"""


def parameters_page():
    lines = [PARAMETERS_OPENING]
    for each in (
        each for whole in parameters().values() for each in (whole, *whole.item_members())
    ):
        path, default = each.path.replace(".0.", ".N."), each.default
        if each.hints.new_item:
            default = ", ".join(item.name for item in default) or "none"
        elif default is None:
            continue  # An override takes the dungeon's own fields.
        elif each.field.is_required() or default in ("", ()):
            default = "none"
        cells = f"`{path}`", default, each.hints.unit, each.allowed, each.description
        lines.append("| " + " | ".join(map(str, cells)) + " |")
    return "\n".join(lines) + "\n"


def metrics_page():
    lines = [METRICS_OPENING]
    lines += [f"| `{name}` | {each.unit} | {each.description} |" for name, each in METRICS.items()]
    for name in ("props.NAME", "biomes.NAME"):
        lines.append(f"| `{name}` | {METRICS[name].unit} | {METRICS[name].description} |")
    return "\n".join(lines) + "\n"


TABLES = {"parameters.md": parameters_page, "metrics.md": metrics_page}


if __name__ == "__main__":
    for name, make in TABLES.items():
        (DOCS / name).write_text(make(), "utf-8")
