"""In words, whatever could not be placed as the recipe asks, or cannot be reached."""

from collections.abc import Iterator
from itertools import chain

from playground.generators.landforms.notes import landform_notes
from playground.generators.scatter import notes as scatter
from playground.pipeline.pipeline import Pipeline
from playground.pipeline.resources import resource_kinds
from playground.play.tactics import notes as tactics
from playground.play.tiles.notes import tile_notes
from playground.recipe.sections.arena import has_arena
from playground.recipe.sections.props import DEFAULT_PROPS


def placement_notes(pipeline: Pipeline) -> list[str]:
    recipe, surface, places = pipeline.recipe, pipeline.surface, pipeline.places
    access = pipeline.access
    return [
        *scatter.circle_notes(recipe),
        *chain.from_iterable(landform_notes(*layer) for layer in pipeline.landforms.layers),
        *scatter.biome_notes(recipe),
        *scatter.forest_notes(recipe.forest, places.forest),
        *_prop_notes(pipeline),
        *scatter.site_notes(recipe, surface.outlines, lambda: surface.outlines_if_habitable),
        *scatter.town_notes(places.towns, places.roads, recipe.symmetry.copies),
        *scatter.road_notes(places.towns, places.roads),
        *scatter.ruin_notes(places.rings, surface.ground),
        *tactics.reach_notes(
            "entrance", pipeline.relations.entrances, surface.ground, access.reachable
        ),
    ]


def play_notes(pipeline: Pipeline) -> list[str]:
    recipe, access, play = pipeline.recipe, pipeline.access, pipeline.play
    ground, names = pipeline.surface.ground, [kind.name for kind in resource_kinds(recipe)]
    return [
        *tactics.start_notes(
            recipe, ground, play.starts, pipeline.battle.estimate, lambda: access.sites_if_habitable
        ),
        *_home_notes(pipeline),
        *tactics.flag_notes(recipe, ground, play.flags),
        *tactics.reach_notes("flag", play.flags, ground, access.reachable),
        *chain.from_iterable(map(tactics.resource_notes, names, pipeline.relations.reached)),
    ]


def _prop_notes(pipeline: Pipeline) -> Iterator[str]:
    """An arena leaves no slopes or streams for the default layers, which nobody asked for."""
    recipe, is_arena = pipeline.recipe, has_arena(pipeline.context.given)
    for prop, layer in zip(recipe.props, pipeline.relations.layers, strict=True):
        if not (is_arena and prop in DEFAULT_PROPS):
            yield from scatter.prop_notes(prop, layer)
        yield from scatter.share_notes(recipe, prop, layer)
    with_paths = (prop for prop in recipe.props if prop.has_path)
    for prop, lines in zip(with_paths, pipeline.groundwork.paths, strict=True):
        yield from scatter.path_notes(prop, lines, recipe.symmetry.copies)


def _home_notes(pipeline: Pipeline) -> Iterator[str]:
    recipe, starts = pipeline.recipe, pipeline.play.starts
    if recipe.layout.by_tile:
        yield from tile_notes(pipeline.board.board, starts, pipeline.relations.start_yields())
    else:
        yield from tactics.room_notes(
            recipe, pipeline.surface.ground, starts, lambda: pipeline.access.obstacles
        )


def fairness_notes(pipeline: Pipeline) -> list[str]:
    """These may need matches to be played."""
    players, battle = pipeline.recipe.players, pipeline.battle
    if (
        players.spread
        or pipeline.recipe.layout.by_tile
        or battle.why_unplayable
        or not len(pipeline.access.start_sites.slots)
    ):
        return []
    return list(tactics.fairness_notes(players, battle.standings))
