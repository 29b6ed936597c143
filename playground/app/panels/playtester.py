"""Playing many matches on a thread. Their tally goes into the view state as it grows."""

import time
from dataclasses import replace
from functools import partial

import numpy as np

from playground.app.state.connection import Connection
from playground.app.state.jobs import Job
from playground.app.state.store import Store
from playground.app.state.view_state import Playtest
from playground.pipeline.battle import BattleStages
from playground.play.battle.matches import tallies
from playground.world import World

_REPORT_SECONDS = 0.4


class Playtester:
    """Its methods are called on the store's thread."""

    def __init__(self, store: Store, connection: Connection) -> None:
        self._store, self._job = store, Job(connection, "message")
        self._running: Playtest | None = None
        self._was_open = False

    def start(self) -> None:
        world = self._store.world
        self._running = run = Playtest(
            BattleStages.playtested.key(world.recipe), None, is_running=True
        )
        self._store.look(playtest=run)
        self._job.start(partial(self._play, world, run))

    def stop(self) -> None:
        """What has been played stays."""
        self._job.cancel()
        self._running, shown = None, self._store.view_state.playtest
        if shown and shown.is_running:
            self._store.look(
                passing=self._store.more_to_come, playtest=replace(shown, is_running=False)
            )

    def follow(self) -> None:
        """It starts when its card opens on a new map, and stops when that or the map changes."""
        view_state, was_open = self._store.view_state, self._was_open
        self._was_open = is_open = (view_state.tab, view_state.analysis) == ("analyse", "playtest")
        if not (is_open or self._running):
            return
        shown = view_state.playtest
        is_current = shown is not None and shown.key == BattleStages.playtested.key(
            self._store.recipe
        )
        if self._running and not (is_open and is_current):
            self.stop()
        elif is_open and not (was_open or is_current):
            self.start()

    def _play(self, world: World, run: Playtest) -> None:
        latest, due = run, 0.0
        try:
            if not world.pipeline.battle.why_unplayable:
                seeds = np.arange(world.recipe.skirmish.matches, dtype=np.uint32)
                for tally in tallies(world.pipeline.battle.battlefield, world.recipe, seeds):
                    latest = replace(run, tally=tally)
                    if time.monotonic() > due:
                        self._store.submit(partial(self._show, run, latest))
                        due = time.monotonic() + _REPORT_SECONDS
        finally:
            self._store.submit(partial(self._show, run, replace(latest, is_running=False)))

    def _show(self, run: Playtest, latest: Playtest) -> None:
        if run is self._running:
            self._running = run if latest.is_running else None
            self._store.look(passing=self._store.more_to_come, playtest=latest)
