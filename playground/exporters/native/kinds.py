"""The kinds of object on endless land, in the order of their numbers, with their models."""

from typing import NamedTuple

import numpy as np

from playground.core.arrays import Floats
from playground.core.images import rgba
from playground.recipe.model import Recipe
from playground.recipe.sections.biomes import SPECIES
from playground.scene.forms import FORMS
from playground.scene.meshes import Mesh
from playground.scene.models import Model, figure_model, girth_of


class ObjectKind(NamedTuple):
    name: str
    colour: str
    model: Model

    @property
    def girth(self) -> float:
        return girth_of(self.model)

    def mesh(self) -> tuple[Mesh, Floats]:
        """With each vertex's RGB."""
        colours = [
            np.tile(rgba((*part.colours, self.colour)[0])[:3], (len(part.mesh.vertices), 1))
            for part in self.model
        ]
        return Mesh.joined(part.mesh for part in self.model), np.vstack(colours, dtype=np.float64)


def object_kinds(recipe: Recipe) -> list[ObjectKind]:
    trees = [(name, FORMS[name].leaves, name) for name in SPECIES]
    props = [(prop.name, prop.colour, prop.shape) for prop in recipe.props]
    return [
        ObjectKind(name, colour, figure_model(FORMS[form])) for name, colour, form in trees + props
    ]
