"""For each parameter, a value other than the one that it has."""

import playground as pg

DRAWN = {
    "heightmap.data": pg.import_heightmap([[0, 1]]).heightmap.data,
    "painting.strokes": [{"paint": "mountain", "reach": 2, "path": [[4, 4]]}],
    "forest.strokes": [{"paint": "forest", "radius": 3, "path": [[4, 4]]}],
    "forest.mask": pg.embed_mask([[1, 0]]),
    "towns.drawn": [[[1, 1], [8, 1], [4, 6]]],
    "players.placed": [[4, 4]],
    "supply.placed": [[4, 4]],
    "ruins.curve": [[1, 1], [2, 2], [3, 2], [4, 1]],
}


def another_value(parameter, recipe):
    """A valid value that is far enough from the recipe's to show."""
    value, hints = recipe.value(parameter.path), parameter.hints
    if parameter.choices:
        return next(
            choice for choice in parameter.choices if choice != value and choice != "classic"
        )
    if parameter.path in DRAWN:
        return DRAWN[parameter.path]
    if isinstance(value, bool):
        return not value
    if isinstance(value, tuple):
        return value[1:]
    step = min(0.4 * ((hints.slider_high or hints.high) - hints.low), 30)
    return type(value)(value + step if value + step <= hints.high else value - step)
