"""Looking inside a world's pipeline."""

from dataclasses import replace
from inspect import getmembers_static

from playground.core.stages import Stage
from playground.pipeline.part import Part
from playground.pipeline.pipeline import Pipeline


def stages_of(world):
    """By a name such as "land.waters": the part that has it, and its name there."""
    parts = {name: part for name, part in vars(world.pipeline).items() if isinstance(part, Part)}
    del parts["heightfield"]  # Another name for one of the others.
    return {
        f"{part_name}.{name}": (part, name)
        for part_name, part in parts.items()
        for name, _ in getmembers_static(type(part), lambda member: isinstance(member, Stage))
    }


def stages_read(world):
    return {label for label, (part, name) in stages_of(world).items() if name in vars(part)}


def bare_land(world, working_size):
    return Pipeline(replace(world.pipeline.context, is_bare=True, working_size=working_size)).land
