"""No world can change another's layers."""

import pickle
from copy import deepcopy
from dataclasses import fields, is_dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pytest

import playground as pg
from playground.core.cache import forget_stages
from tests.stages import stages_of

SMALL = pg.Recipe(layout={"columns": 6, "rows": 6}, terrain={"tile_size": 16})


@pytest.mark.parametrize(
    "name", ["heights", "cover", "trees", "recipe", "reshape", "pipeline", "hieghts"]
)
def test_a_world_refuses_assignment(name):
    world = pg.generate(SMALL)
    with pytest.raises(AttributeError, match=f"read-only, so {name} cannot be set"):
        setattr(world, name, world.heights + 1)
    with pytest.raises(AttributeError, match="read-only"):
        delattr(world, name)


@pytest.mark.parametrize("kind", [property, cached_property])
@pytest.mark.parametrize("memory", [None, {}])
def test_a_subclass_changes_no_other_worlds_layers(kind, memory):
    class Raised(pg.World):
        def __init__(self, rise):
            super().__init__(SMALL, memory)
            self.rise = rise

        @kind
        def heights(self):
            return super().heights + np.float32(self.rise)

    forget_stages()
    raised, plain = Raised(1), pg.World(SMALL, memory)
    assert raised.cover is plain.cover
    assert np.array_equal(raised.heights, plain.heights + 1)
    assert np.array_equal(plain.cover, pg.World(SMALL, {}).cover)
    with pytest.raises(AttributeError, match="read-only"):
        raised.cover = plain.cover


def leaves(value):
    if is_dataclass(value):
        assert value.__dataclass_params__.frozen
        value = tuple(getattr(value, field.name) for field in fields(value))
    return (
        [leaf for part in value for leaf in leaves(part)] if isinstance(value, tuple) else [value]
    )


@pytest.mark.parametrize("memory", [None, {}], ids=["the cache", "a sweep's memory"])
def test_nothing_that_worlds_share_can_be_written_or_made_writable(memory):
    path = Path(__file__).parent.parent / "recipes" / "version-2" / "every-section.json"
    world = pg.World(pg.Recipe.load(path), memory)
    stages = stages_of(world).values()
    shared = leaves(tuple(getattr(part, name) for part, name in stages))
    arrays = [each for each in shared if isinstance(each, np.ndarray)]
    assert len(arrays) > len(stages) > 50
    for array in arrays:
        assert not array.flags.writeable
        with pytest.raises(ValueError, match="WRITEABLE"):
            array.setflags(write=True)
    assert not [each for each in shared if isinstance(each, list | dict | set)]


@pytest.mark.parametrize("copy", [deepcopy, lambda world: pickle.loads(pickle.dumps(world))])
def test_a_copy_of_a_world_is_read_only_too(copy):
    world = pg.generate(SMALL)
    heights = world.heights
    np.testing.assert_array_equal(copy(world).heights, heights)
    assert not copy(world).heights.flags.writeable
