"""The order of generation. Each part is given the parts whose results it reads."""

from dataclasses import replace
from typing import Any

from playground.pipeline.access import AccessStages
from playground.pipeline.bases import BaseStages
from playground.pipeline.battle import BattleStages
from playground.pipeline.board import BoardStages
from playground.pipeline.detail import DetailStages
from playground.pipeline.drawn import DrawnStages
from playground.pipeline.erosion import ErosionStages
from playground.pipeline.fields import FieldStages
from playground.pipeline.groundwork import GroundworkStages
from playground.pipeline.heightfield import Heightfield
from playground.pipeline.land import LandStages
from playground.pipeline.landforms import LandformStages
from playground.pipeline.layout import LayoutStages
from playground.pipeline.methods import METHODS
from playground.pipeline.part import Context, Part
from playground.pipeline.places import PlaceStages
from playground.pipeline.play import PlayStages
from playground.pipeline.props import PropStages
from playground.pipeline.relations import RelationStages
from playground.pipeline.resources import EarlyResourceStages
from playground.pipeline.sight import SightStages
from playground.pipeline.surface import SurfaceStages
from playground.pipeline.tile_table import TileStages
from playground.pipeline.travel import TravelStages


class Pipeline(Part):
    """Nothing is computed until a stage is read."""

    def __init__(
        self, context: Context, valleys: ErosionStages | None = None, rain: LandStages | None = None
    ) -> None:
        """To save time, a draft may borrow the valleys and the rain of similar land."""
        super().__init__(context)

        # The land, on the working grid.
        self.layout = layout = LayoutStages(context)
        self.method = method = METHODS[context.given.terrain.method](context, layout)
        self.landforms = landforms = LandformStages(context, layout, method)
        if valleys or rain:
            # Results made from borrowed ones are not exact, so they stay out of the shared cache.
            context = replace(context, memory={})
        self.erosion = erosion = ErosionStages(context, method, landforms, valleys)
        self.drawn = drawn = DrawnStages(context, layout, erosion)
        self.land = land = LandStages(context, layout, landforms, drawn, rain)

        # What stands on it.
        self.surface = surface = SurfaceStages(context, method, erosion, drawn, land)
        self.places = places = PlaceStages(context, drawn, land, surface)
        self.fields = fields = FieldStages(context, land, surface, places)
        self.props = props = PropStages(context, surface, places, fields)

        # Where players can go, and where they start.
        self.travel = travel = TravelStages(context, drawn, land, surface, places, props)
        self.board = board = BoardStages(context, landforms, land, surface, places, props, travel)
        self.access = access = AccessStages(
            context, drawn, land, surface, places, props, travel, board
        )
        self.early = early = EarlyResourceStages(context, land, places, board, access)
        self.play = play = PlayStages(context, drawn, surface, places, access, early)

        # What follows from the starts. Props that go by the land alone do not wait for them.
        self.relations = relations = RelationStages(
            context, places, fields, board, access, early, play
        )
        self.groundwork = works = GroundworkStages(context, places, travel, relations)

        # The finished ground. It moves nothing that is placed or measured.
        self.detail = DetailStages(
            context, method, erosion, drawn, land, surface, places, fields, works
        )

        # How it plays.
        self.sight = sight = SightStages(context, surface, places, play, works)
        self.battle = BattleStages(context, access, play, relations, sight)
        self.bases = BaseStages(context, access, play)
        self.table = TileStages(context, landforms, board, play, relations)

        self.heightfield: Heightfield = land if context.is_bare else self.detail
        """What pictures are drawn from."""

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy leaves the results behind: its arrays would be writable, and feed the cache."""
        return Pipeline, (replace(self.context, memory=None),)
