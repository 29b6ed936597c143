"""The kinds of object on endless land."""

from playground.recipe.model import Recipe
from playground.scene.looks import Look, figure_looks


def object_kinds(recipe: Recipe) -> tuple[Look, ...]:
    """In the order of their numbers."""
    return figure_looks(recipe)
