"""What is placed once there are starts: the last round of props, bonuses and entrances."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from playground.core.arrays import Indices, Mask, Points, read_only
from playground.core.stages import stage
from playground.generators.scatter.entrances import place_entrances, with_room
from playground.generators.scatter.placing import Placing
from playground.generators.scatter.props import Placed, layer_at, place_round
from playground.generators.scatter.surroundings import Homes, Layers, PropLayer, Surroundings
from playground.generators.terrain.ground import discs
from playground.pipeline.access import AccessStages
from playground.pipeline.all_fields import AllFields
from playground.pipeline.board import BoardStages
from playground.pipeline.fields import FieldStages
from playground.pipeline.part import Part, only_if
from playground.pipeline.places import PlaceStages
from playground.pipeline.play import PlayStages
from playground.pipeline.props import placement
from playground.pipeline.resources import NO_RESOURCE, EarlyResourceStages, ResourceLayer, Resources
from playground.play.tactics.standings import Assets, access_cells
from playground.play.tiles.bonuses import Bonus, Offer, choose_bonuses
from playground.play.tiles.starts import at_home
from playground.recipe.model import Recipe
from playground.recipe.relations import Round, references, rounds_of


def _has_last_round(recipe: Recipe) -> bool:
    return Round.AFTER_STARTS in rounds_of(recipe)


def follows_starts(recipe: Recipe) -> bool:
    """Whether any prop or resource does."""
    return recipe.layout.by_tile or _has_last_round(recipe)


def _has_entrance_layers(recipe: Recipe) -> bool:
    return any(prop.is_entrance for prop in recipe.props)


@dataclass(frozen=True, eq=False)
class RelationStages(Part):
    places: PlaceStages
    first_fields: FieldStages
    board: BoardStages
    access: AccessStages
    early: EarlyResourceStages
    play: PlayStages

    @property
    def fields(self) -> AllFields:
        """Every field of the finished map."""
        return self._fields(lambda: dict(enumerate(self.layers)))

    def _fields(self, layers: Callable[[], Layers]) -> AllFields:
        late = {
            "reachable": lambda: self.access.reachable,
            "to_start": lambda: self.play.starts,
            "to_entrance": lambda: self._entrances(
                layers() if _has_entrance_layers(self.recipe) else {}
            ),
        }
        return AllFields(self.first_fields, layers, late)

    @property
    def _surroundings(self) -> Surroundings:
        play = self.play
        homes = Homes(play.starts, lambda: play.travel_times, lambda: play.territories)
        return replace(
            self.board.surroundings, fields=lambda layers: self._fields(lambda: layers), homes=homes
        )

    @stage(
        BoardStages.placed,
        only_if(follows_starts, PlayStages.starts, placement(Round.AFTER_STARTS), "entrances"),
    )
    def _placed(self) -> Placed:
        if not _has_last_round(self.recipe):
            return self.board.placed
        return place_round(Round.AFTER_STARTS, self._surroundings, self.recipe, self.board.placed)

    @property
    def _valued(self) -> list[int]:
        return [number for number, prop in enumerate(self.recipe.props) if prop.value]

    def _as_resources(self, layers: Layers) -> Resources:
        props = self.recipe.props
        return (
            tuple(ResourceLayer(layers[at].points, props[at].value) for at in self._valued)
            or self.early.layers
        )

    @stage(_placed)
    def bonuses(self) -> tuple[Bonus, ...]:
        """Twins aside. Only a map that is played on its tiles has any."""
        if not self.recipe.layout.by_tile:
            return ()
        board, resources = self.board.board, self._as_resources(dict(self._placed))
        is_bare = self.early.by_tile(resources) == NO_RESOURCE
        offers = list(map(self._offer, self._valued)) or [
            Offer(resources[0].value, is_bare & board.usable(False), len(is_bare))
        ]
        return choose_bonuses(
            board, board.numbers_at(self.play.starts), self.early.yields_with(resources), offers
        )

    def _placing(self, number: int) -> Placing:
        return Placing(
            self.recipe.props[number], self._surroundings, self.recipe, dict(self._placed)
        )

    def _offer(self, number: int) -> Offer:
        """A layer whose props are special, or that others measure from, is left as it is."""
        prop, placing = self.recipe.props[number], self._placing(number)
        is_measured = any(number in each for each in references(self.recipe.props))
        is_special = is_measured or prop.prefer or prop.per_start or prop.is_entrance
        left = (prop.most - len(placing.earlier[number].points)) // self.recipe.symmetry.copies
        return Offer(prop.value, placing.allowed[0] > 0, 0 if is_special else left)

    def _bonus_points(self, kind: int) -> Points:
        return np.asarray(
            self.board.board.anchors[[each.tile for each in self.bonuses if each.kind == kind]]
        )

    @stage(bonuses)
    def layers(self) -> tuple[PropLayer, ...]:
        """For each of the recipe's props: their points, sizes, heights and rotations."""
        layers, copies = dict(self._placed), self.recipe.symmetry.copies
        for kind in sorted({each.kind for each in self.bonuses if self._valued}):
            number = self._valued[kind]
            points = np.concatenate([layers[number].points[::copies], self._bonus_points(kind)])
            rules_with_room = layers[number].rules_with_room
            layers[number] = replace(
                layer_at(self._placing(number), points), rules_with_room=rules_with_room
            )
        return tuple(layers[number] for number in range(len(layers)))

    def layers_with(self, trait: str) -> list[PropLayer]:
        """If no prop has this trait, none is placed."""
        return [
            self.layers[at] for at, prop in enumerate(self.recipe.props) if getattr(prop, trait)
        ]

    @stage(EarlyResourceStages.layers, only_if(follows_starts, layers))
    def resources(self) -> Resources:
        if not follows_starts(self.recipe):
            return self.early.layers
        found = self._as_resources(dict(enumerate(self.layers)))
        if self._valued or not self.bonuses:
            return found
        added = self.recipe.symmetry.interleaved(self._bonus_points(0))
        return (found[0]._replace(points=np.concatenate([found[0].points, added])),)

    @property
    def resource_points(self) -> Points:
        return read_only(np.concatenate([layer.points for layer in self.resources]))

    def start_yields(self) -> Indices:
        """Each start's, within three tiles."""
        board = self.board.board
        return np.asarray(
            at_home(board, self.early.yields_with(self.resources))[
                board.numbers_at(self.play.starts)
            ]
        )

    @stage(resources)
    def reached(self) -> tuple[Mask, ...]:
        """For each layer of resources, those that some player can work."""
        found = (access_cells(self.access.movement, layer.points) for layer in self.resources)
        return tuple(is_near & self.access.reachable.flat[cells] for cells, is_near in found)

    @stage(resources)
    def assets(self) -> Assets:
        return (
            self.early.assets_of(self.resources)
            if follows_starts(self.recipe)
            else self.early.assets
        )

    @stage(
        AccessStages.reachable,
        BoardStages.placed,
        "entrances",
        "dungeon_count",
        only_if(_has_entrance_layers, layers),
    )
    def entrances(self) -> Points:
        """(n, 2) positions in metres, one for each dungeon."""
        return self.fields.late["to_entrance"]()

    def _entrances(self, layers: Layers) -> Points:
        """The generated ones, the props, and more generated ones for props that found no room."""
        recipe, ground = self.recipe, self.access.movement.ground
        props = [layers[at].points for at, prop in enumerate(recipe.props) if prop.is_entrance]
        count = recipe.dungeon_count - sum(map(len, props))
        made = place_entrances(
            ground, self.places.taken, self.access.preferred, count, self._seed("entrances")
        )
        if count and (room := recipe.entrances.room):
            trees, free = self.places.forest, self.access.preferred & ~self.places.taken
            things = [discs(each.points, each.sizes / 2) for _, each in self.board.placed]
            things.append(discs(trees.points, trees.trunks))
            made = with_room(ground, made, free, np.concatenate(things), room)
        asked = recipe.symmetry.copies * recipe.symmetry.originals(recipe.entrances.count)
        return np.concatenate([made[:asked], *props, made[asked:]])
