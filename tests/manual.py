"""`python -m tests.manual` remakes the manual's tables of parameters and metrics."""

from pathlib import Path

from playground import METRICS
from playground.recipe.model import parameters

DOCS = Path(__file__).parent.parent / "docs"


def parameters_page():
    lines = [
        "# Parameters",
        "",
        "![Finding a parameter in the sidebar](pictures/parameters.jpg)",
        "",
        "Generated from the recipe's fields by `python -m tests.manual`. N is an item's place in "
        "its list, from 0.",
        "",
        "| Path | Default | Unit | Takes | Meaning |",
        "|---|---|---|---|---|",
    ]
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
    lines = ["# Metrics", "", "![Two metrics of a sweep, charted](pictures/explore.jpg)", ""]
    lines += ["Generated from `pg.METRICS` by `python -m tests.manual`.", ""]
    lines += ["| Name | Unit | Meaning |", "|---|---|---|"]
    lines += [f"| `{name}` | {each.unit} | {each.description} |" for name, each in METRICS.items()]
    for name in ("props.NAME", "biomes.NAME"):
        lines.append(f"| `{name}` | {METRICS[name].unit} | {METRICS[name].description} |")
    return "\n".join(lines) + "\n"


TABLES = {"parameters.md": parameters_page, "metrics.md": metrics_page}


if __name__ == "__main__":
    for name, make in TABLES.items():
        (DOCS / name).write_text(make(), "utf-8")
