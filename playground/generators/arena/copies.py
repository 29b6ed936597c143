"""From points of the first sector to the paths that a recipe needs, to have them in every one."""

import numpy as np

from playground.core.arrays import Mask, Points
from playground.core.shapes import lengths
from playground.recipe.playfield import Playfield

Path = list[list[float]]


def distinct_images(images: Points, tolerance: float) -> Mask:
    """Along the first axis: whether each lies apart from all those before it."""
    firsts = (lengths(images[:, None] - images) < tolerance).argmax(axis=1)
    return np.asarray((np.arange(len(images)) == firsts.T).T)


def as_path(field: Playfield, points: Points) -> Path:
    return list(field.to_map(points).round(3).tolist())


def paths_of(field: Playfield, points: Points) -> list[Path]:
    """Its images in the sectors that the map's own symmetry will not fill."""
    images = field.images(points)
    return [as_path(field, each) for each in images[_is_needed(field, images.mean(axis=1))]]


def spots_of(field: Playfield, points: Points) -> Path:
    """The same for single points."""
    images = field.images(points)
    return as_path(field, images.swapaxes(0, 1)[_is_needed(field, images).T])


def _is_needed(field: Playfield, images: Points) -> Mask:
    """Along the first axis. Of twins that lie on two seams, the symmetry makes the later one."""
    is_needed = distinct_images(images, 0.01) & field.is_original(images, 1e-3)
    on_map = field.to_map(images)
    for sector in range(len(images) - 1):
        if is_needed[sector].any() and is_needed[sector + 1 :].any():
            apart = lengths(field.symmetry.images(on_map[sector])[:, None] - on_map[sector + 1 :])
            is_needed[sector + 1 :] &= ~(is_needed[sector] & (apart < 0.01).any(axis=0))
    return is_needed
