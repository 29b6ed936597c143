"""The stages that say how a map plays. They read the land and all on it, and change neither."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.core import checks
from playground.core.arrays import Field, Floats, Indices, Mask, Points
from playground.core.stages import stage
from playground.generators.terrain.components import label_regions
from playground.generators.terrain.noise import WORKING_SIZE
from playground.generators.terrain.smoothing import unjoined
from playground.pipeline.access import AccessStages
from playground.pipeline.props import props_with
from playground.play.tactics.barriers import why_no_route
from playground.play.tactics.chokepoints import Chokepoint, find_chokepoints
from playground.play.tactics.control import Control, divide
from playground.play.tactics.movement import Route
from playground.play.tactics.prospects import FlagNet, connect_flags
from playground.play.tactics.sight import SightLine, Skyline, raise_obstacles
from playground.play.tactics.standings import Standings, count_assets, first_there, landings, rank
from playground.play.tactics.starts import place_starts, spread_resources
from playground.play.tactics.supply import SupplyLines, draw_supply, place_flags


class PlayStages(AccessStages):
    """Masks and times are on the cells of the working grid, `ground.spacing` metres wide."""

    @stage(AccessStages.waters)
    def landmasses(self) -> NDArray[np.intp]:
        """The working samples in each piece of land that is as large as a tile."""
        wrap = self.recipe.layout.wrap
        sizes = np.bincount(label_regions(~unjoined(self.waters.wet, wrap), wrap).ravel())[1:]
        return sizes[sizes >= WORKING_SIZE**2]

    def route(self, start: ArrayLike, end: ArrayLike) -> Route | None:
        """The quickest way between two (x, y), or None if there is none."""
        return self.movement.route(self._on_map("start", start), self._on_map("end", end))

    def why_no_route(self, start: ArrayLike, end: ArrayLike) -> str:
        """In a sentence. It is empty if there is one."""
        if self.route(start, end):
            return ""
        ends = np.array([start, end], np.float64)
        return why_no_route(self.movement, self.passage, self.recipe.travel.max_slope, ends)

    @stage(
        AccessStages.movement,
        props_with("value"),
        "players.resource_spacing",
        "players.seed_offset",
    )
    def _deposits(self) -> tuple[Points, Floats]:
        """Resources and their values, whether or not anyone can get there."""
        if layers := self._layers_with("value"):
            values = [float(prop.value) for prop in self.recipe.props if prop.value]
            counts = [len(layer.points) for layer in layers]
            return np.concatenate([layer.points for layer in layers]), np.repeat(values, counts)
        players = self.recipe.players
        points = spread_resources(self.movement, self._built, players, self._seed("players"))
        return points, np.ones(len(points))

    @stage(_deposits, AccessStages.reachable)
    def plain_resources(self) -> Points:
        """Those within reach, of a map that has none among its props."""
        points = self._deposits[0][: 0 if self._layers_with("value") else None]
        return np.asarray(points[self._preferred[self.ground.cells_at(points)]])

    @property
    def resources(self) -> Points:
        """(n, 2) positions in metres: the props that have a value, or else the plain ones."""
        return self._deposits[0] if self._layers_with("value") else self.plain_resources

    @stage(_deposits, AccessStages.reachable)
    def _resources_reached(self) -> tuple[Mask, ...]:
        """For each layer of props that has a value, those that some player can work."""
        cells, is_near = landings(self.movement, self._deposits[0])
        counts = [len(layer.points) for layer in self._layers_with("value")]
        return tuple(np.split(is_near & self.reachable.flat[cells], np.cumsum(counts))[:-1])

    @stage(_deposits)
    def _assets(self) -> Indices:
        return count_assets(self.movement, self.waters, *self._deposits)

    @stage(AccessStages.reachable, "supply.flags", "supply.placed", "supply.seed_offset")
    def flags(self) -> Points:
        """(n, 2) positions in metres, the placed ones first."""
        land = self._preferred & ~self._built
        return place_flags(self.movement, land, self.recipe.supply, self._seed("supply"))

    @stage(_assets, flags, "supply.day_length", "skirmish.flag_points", "skirmish.resource_points")
    def _flag_net(self) -> FlagNet:
        return connect_flags(self.movement, self.flags, self._assets[1], self.recipe)

    @stage(_flag_net, "players")
    def starts(self) -> Points:
        """(n, 2) positions in metres. If fewer fit than `players.count`, `notes` says so."""
        parts = self._start_sites, self._assets, self._flag_net
        return place_starts(self.movement, *parts, self.recipe.players)

    @stage(starts)
    def travel_times(self) -> Field:
        """For each player, the seconds to each cell; infinite where there is no way."""
        times = np.empty((len(self.starts), *self.ground.dry.shape), np.float32)
        for player, cell in enumerate(self.ground.numbers_at(self.starts)):
            times[player] = self.movement.times_from(np.array([cell]))
        return times

    @stage(starts)
    def territories(self) -> NDArray[np.int8]:
        """The player who reaches each cell first, or −1."""
        return first_there(self.travel_times)

    @stage(starts)
    def standings(self) -> Standings:
        """What each start is worth, and the fairness."""
        parts = self.starts, self.travel_times, self._assets, self._flag_net
        return rank(self.movement, *parts, self.recipe.players)

    @stage(starts)
    def chokepoints(self) -> tuple[Chokepoint, ...]:
        gates = [gate * self.cell_width for gate in self.drawing.gates]
        parts = self.movement, self.starts, self.territories, gates
        return find_chokepoints(*parts, self.recipe.travel.chokepoint_width)

    @stage(starts, flags, "supply.radius", "supply.day_length")
    def supply(self) -> SupplyLines:
        parts = self.starts, self.flags, self.territories, self.reachable
        return draw_supply(self.movement, *parts, self.recipe.supply)

    @stage(starts, "supply.cells")
    def control(self) -> Control:
        return divide(self.travel_times, self.recipe.supply.cells, self.ground.wrap)

    @stage(AccessStages.forest, props_with("blocks_sight"), "sight")
    def skyline(self) -> Skyline:
        ground, rules = self.ground, self.recipe.sight
        things = self.forest, self.towns, self.rings, self._layers_with("blocks_sight")
        obstacles = raise_obstacles(ground, *things, rules)
        return Skyline(ground, self.working_surface, obstacles, rules)

    def seen_from(self, observer: ArrayLike) -> Mask:
        """Which samples of the working grid can be seen from an (x, y), by the recipe's `sight`."""
        return self.skyline.seen_from(*self._on_map("observer", observer))

    def sight_line(self, start: ArrayLike, end: ArrayLike) -> SightLine:
        """The profile between two (x, y), and where the line of sight is cut."""
        return self.skyline.line(self._on_map("start", start), self._on_map("end", end))

    @stage(flags, skyline)
    def flag_views(self) -> Floats:
        """The share of the map seen from each flag."""
        return np.array([self.seen_from(flag).mean() for flag in self.flags])

    def _on_map(self, name: str, point: ArrayLike) -> Points:
        return np.array(checks.position(name, point, self.recipe.extent))
