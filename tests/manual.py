"""`python -m tests.manual` remakes the manual's tables of parameters and metrics."""

from pathlib import Path

from playground import METRICS
from playground.landforms.kinds import KINDS, SHARED_SETTINGS
from playground.recipe.model import parameters
from playground.recipe.sections.landforms import Landform, members_of

SORTS = {"place": "At a place", "path": "Along a path", "area": "Over an area"}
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
[write a metric of your own](plugins.md#a-metric).

![Two metrics of a sweep, charted](pictures/explore.jpg)

## All metrics

The unit "of 1" means a share from 0 to 1. NAME stands for the name of one of your props or biomes.
This page is generated from `pg.METRICS` by `python -m tests.manual`.

| Name | Unit | Meaning |
|---|---|---|"""


def parameters_page():
    lines = [PARAMETERS_OPENING]
    for each in (each for whole in parameters().values() for each in (whole, *whole.item_members)):
        path, default = each.path.replace(".0.", ".N."), each.default
        if each.hints.new_item:
            default = ", ".join(item.name for item in default) or "none"
        elif default is None:
            continue  # An override takes the dungeon's own fields.
        elif each.field.is_required() or default in ("", ()):
            default = "none"
        lines.append(row(path, default, each))
    return "\n".join(lines + list(landform_tables())) + "\n"


def row(name, default, member):
    cells = f"`{name}`", default, member.hints.unit, member.allowed, member.description
    return "| " + " | ".join(map(str, cells)) + " |"


def landform_tables():
    yield "\n## Each kind of landform\n"
    yield "These are also under `landforms.N`. [Landforms](landforms.md) shows how to use them."
    kinds = [kind for kind in KINDS.values() if kind.is_built_in]
    header = "\n| Setting | Default | Unit | Takes | Meaning |\n|---|---|---|---|---|"
    for sort, title in SORTS.items():
        of_sort = [
            (kind, members_of(kind, parameters()["landforms"]))
            for kind in kinds
            if kind.sort == sort
        ]
        yield f"\n### {title}\n{header}"
        for name, each in of_sort[0][1].items():
            if name in SHARED_SETTINGS and name not in Landform.model_fields:
                yield row(name, "none" if each.default in (None, ()) else each.default, each)
        for kind, members in of_sort:
            usual = ", ".join(f"`{name}` {value}" for name, value in kind.defaults)
            yield f"\n#### `{kind.name}`\n\n{kind.description} It starts with {usual}."
            yield from [header] * bool(kind.settings)
            for name in (each.name for each in kind.settings):
                default = members[name].default
                yield row(name, "none" if default == "" else default, members[name])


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
