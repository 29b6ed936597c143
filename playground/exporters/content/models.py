"""The names by which every export knows the models."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from playground.recipe.sections.lists import file_names
from playground.scene.looks import Look
from playground.scene.models.model import Model
from playground.scene.objects import Objects


class ModelNames:
    """Such as oak_b. Each can be a file's name, and no two are alike, whatever the user typed."""

    def __init__(self, looks: Iterable[Look]) -> None:
        self._looks = tuple(looks)
        names = {look.slot: look.name for look in self._looks}
        self._stems = dict(zip(names, file_names(names.values()), strict=True))

    def of(self, look: Look, variant: int) -> str:
        return f"{self._stems[look.slot]}_{chr(ord('a') + variant)}"

    def of_all(self, look: Look) -> list[str]:
        return [self.of(look, variant) for variant in range(look.count)]

    def models(self) -> Iterator[tuple[str, Model]]:
        """Every variant of every look."""
        for look in self._looks:
            yield from zip(self.of_all(look), look.models, strict=True)

    def worn_by(self, objects: Objects) -> NDArray[np.object_]:
        """A marker's is empty."""
        names = np.full(len(objects.points), "", object)
        for look, which in objects.look_masks():
            variants = look.variants_of(objects.headings[which], objects.sizes[which, 0])
            names[which] = np.array(self.of_all(look), object)[variants]
        return names
