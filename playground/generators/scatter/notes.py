"""Messages for the user about whatever could not be placed as asked."""

from collections.abc import Callable, Iterator, Sequence, Sized

import numpy as np

from playground.core.arrays import Points
from playground.core.shapes import lengths
from playground.core.text import tr
from playground.generators.scatter.forest import Trees
from playground.generators.scatter.links import grouped, merge
from playground.generators.scatter.plots import Town
from playground.generators.scatter.roads import Roads
from playground.generators.scatter.ruins import THICKNESS, Rings
from playground.generators.scatter.surroundings import PropLayer
from playground.generators.terrain.ground import Ground
from playground.recipe.labels import item_label
from playground.recipe.model import Recipe
from playground.recipe.rules.fields import NOWHERE
from playground.recipe.sections.places import Forest
from playground.recipe.sections.props import Prop

# In tiles.
_SMALL_RADIUS = 3


def forest_notes(asked: Forest, trees: Trees) -> Iterator[str]:
    if not len(trees.points) and asked.mask:
        yield tr("No trees: the picture marks no ground that is free, dry and gentle enough.")
    elif not len(trees.points) and asked.coverage:
        yield tr("No trees: all ground is under water, too steep, barren, cleared or taken.")


def prop_notes(prop: Prop, layer: PropLayer) -> Iterator[str]:
    if len(layer.points) or not prop.most or NOWHERE in prop.rules:
        return
    kept, name = layer.rules_with_room, item_label("props", prop.name)
    rules = [rule.text for rule in prop.rules]
    if kept < 0:
        yield tr("No {name}: all ground is under water or taken.", name=name)
    elif kept == len(rules):
        yield tr(
            "No {name}: its ground is painted out, or full of trees and earlier layers.", name=name
        )
    elif kept == 0:
        yield tr("No {name}: no free ground has {rule}.", name=name, rule=rules[0])
    else:
        yield tr(
            "No {name}: {rule} leaves none of the ground that has {others}.",
            name=name,
            rule=rules[kept],
            others=", ".join(rules[:kept]),
        )


def share_notes(recipe: Recipe, prop: Prop, layer: PropLayer) -> Iterator[str]:
    wanted = min(prop.per_start * recipe.players.count, prop.most)
    if 0 < (found := len(layer.points) - recipe.symmetry.copies * len(prop.placed)) < wanted:
        yield tr(
            "Only {found} of {count} {name} fit near the starts. Loosen the rules, or raise "
            "players.nearby.",
            found=found,
            count=wanted,
            name=item_label("props", prop.name),
        )


def path_notes(prop: Prop, lines: Sequence[Points | None], copies: int) -> Iterator[str]:
    """The lines are without their twins."""
    if missing := sum(line is None for line in lines):
        yield tr(
            "In the layer {name}, no path leads from {missing} of the {count}: no road is near.",
            missing=missing * copies,
            count=len(lines) * copies,
            name=item_label("props", prop.name),
        )


def biome_notes(recipe: Recipe) -> Iterator[str]:
    listed = {"", *map(str.casefold, recipe.biome_names)}
    for name in dict.fromkeys(stroke.biome for stroke in recipe.painting.biomes):
        if name.casefold() not in listed:
            yield tr("The strokes of {name} are unused, since no biome has that name.", name=name)


def circle_notes(recipe: Recipe) -> Iterator[str]:
    if (radius := recipe.layout.symmetry_in_tiles.radius) < _SMALL_RADIUS:
        yield tr(
            "With three or six copies only a circle is in play, and here it is just {tiles:.0f} "
            "tiles across. Add rows or columns.",
            tiles=2 * radius,
        )


def site_notes(recipe: Recipe, outlines: Sized, if_habitable: Callable[[], Sized]) -> Iterator[str]:
    """`if_habitable` gives the outlines that there would be if every biome were habitable."""
    asked = recipe.towns
    if (found := len(outlines) - recipe.symmetry.copies * len(asked.drawn)) >= asked.count:
        return
    if len(if_habitable()) > len(outlines):
        yield tr(
            "There is room for only {found} of {count} towns: the other flat, dry land lies in "
            "biomes that are not habitable.",
            found=found,
            count=asked.count,
        )
    elif not found:
        yield tr("There is no flat, dry land for a town.")
    else:
        yield tr(
            "There is flat, dry land for only {found} of {count} towns.",
            found=found,
            count=asked.count,
        )


def town_notes(towns: tuple[Town, ...], roads: Roads, copies: int) -> Iterator[str]:
    """A twin would have the same note, so it has none."""
    on_network = {town for join in roads.joins_if_level for town in join}
    on_land = sum(square is not None for square in roads.squares)
    for number, (town, square) in enumerate(
        zip(towns[: len(towns) // copies], roads.squares, strict=False)
    ):
        x, y = town.outline.mean(axis=0)
        if square is None:
            yield tr(
                "The town at x {x:,.0f}, y {y:,.0f} has no houses: "
                "its outline holds no dry land. Move or delete it.",
                x=x,
                y=y,
            )
        elif not len(town.houses):
            yield tr(
                "The town at x {x:,.0f}, y {y:,.0f} has no houses: "
                "its ground is too steep, small or taken.",
                x=x,
                y=y,
            )
        elif on_land > 1 and number not in on_network:
            yield tr(
                "The town at x {x:,.0f}, y {y:,.0f} has no road: "
                "no other town can be reached by land.",
                x=x,
                y=y,
            )


def road_notes(towns: tuple[Town, ...], roads: Roads) -> Iterator[str]:
    """A note for each part of the road network that is cut off only by steep ground."""
    places = [place for join in roads.joins + roads.joins_if_level for place in join]
    parts = grouped(places, roads.joins)
    for one, other in (sorted(join, reverse=True) for join in roads.joins_if_level):
        if not merge(parts, one, other) or one < 0:
            continue
        x, y = towns[one].outline.mean(axis=0)
        goal = tr("a drawn road")
        if other >= 0:
            to_x, to_y = towns[other].outline.mean(axis=0)
            goal = tr("the town at x {x:,.0f}, y {y:,.0f}", x=to_x, y=to_y)
        yield tr(
            "No road leads from the town at x {x:,.0f}, y {y:,.0f} to {goal}: every way that was "
            "tried is too steep. You can draw one.",
            x=x,
            y=y,
            goal=goal,
        )


def ruin_notes(rings: Rings, ground: Ground) -> Iterator[str]:
    points = rings.points
    if astray := int((~ground.holds(points) | ~ground.dry[ground.cells_at(points)]).sum()):
        yield tr(
            "{astray} of {count} rings stand in water or off the map.",
            astray=astray,
            count=len(points),
        )
    if (lengths(np.diff(points, axis=0)) < THICKNESS * rings.radius).any():
        yield tr("The rings overlap: lengthen their curve, or use fewer.")
