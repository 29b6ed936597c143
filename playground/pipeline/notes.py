"""In words, whatever could not be placed as the recipe asks, or cannot be reached."""

from itertools import chain

from playground.generators.landforms.notes import landform_notes
from playground.generators.scatter import notes as scatter
from playground.pipeline.pipeline import Pipeline
from playground.pipeline.resources import resource_kinds
from playground.play.tactics import notes as tactics


def placement_notes(pipeline: Pipeline) -> list[str]:
    recipe, surface, places = pipeline.recipe, pipeline.surface, pipeline.places
    access = pipeline.access
    return [
        *scatter.circle_notes(recipe),
        *chain.from_iterable(landform_notes(*layer) for layer in pipeline.landforms.layers),
        *scatter.biome_notes(recipe),
        *scatter.forest_notes(recipe.forest, places.forest),
        *chain.from_iterable(map(scatter.prop_notes, recipe.props, pipeline.props.layers)),
        *scatter.site_notes(recipe, surface.outlines, lambda: surface.outlines_if_habitable),
        *scatter.town_notes(places.towns, places.roads, recipe.symmetry.copies),
        *scatter.road_notes(places.towns, places.roads),
        *scatter.ruin_notes(places.rings, surface.ground),
        *tactics.reach_notes("entrance", access.entrances, surface.ground, access.reachable),
    ]


def play_notes(pipeline: Pipeline) -> list[str]:
    recipe, access, play = pipeline.recipe, pipeline.access, pipeline.play
    ground, names = pipeline.surface.ground, [kind.name for kind in resource_kinds(recipe)]
    return [
        *tactics.start_notes(
            recipe, ground, play.starts, play.estimate, lambda: access.sites_if_habitable
        ),
        *tactics.room_notes(recipe, ground, play.starts, lambda: access.obstacles),
        *tactics.flag_notes(recipe, ground, play.flags),
        *tactics.reach_notes("flag", play.flags, ground, access.reachable),
        *chain.from_iterable(map(tactics.resource_notes, names, pipeline.resources.reached)),
    ]


def fairness_notes(pipeline: Pipeline) -> list[str]:
    """These may need matches to be played."""
    players, battle = pipeline.recipe.players, pipeline.battle
    if players.spread or battle.why_unplayable or not len(pipeline.access.start_sites.slots):
        return []
    return list(tactics.fairness_notes(players, battle.standings))
