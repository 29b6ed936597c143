"""The Explore tab: galleries, sweeps, searches, tuning and sensitivity, streamed from a thread."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import partial
from typing import Any

from panel import Column

from playground.app.panels.downloads import file_name
from playground.app.panels.thumbnails import Thumbnails
from playground.app.state.connection import Connection
from playground.app.state.jobs import Job
from playground.app.state.labels import seed_note, title_of, with_labels
from playground.app.state.store import Store
from playground.core.cancelling import checkpoint
from playground.core.checks import MAX_SEED, as_seed, whole_number
from playground.core.text import tr, trn
from playground.explore.cases import MAX_CASES, Cases, read_values
from playground.explore.catalogue import Metric
from playground.explore.galleries import MAX_THUMBNAILS, Subject, format_value, gallery_cases
from playground.explore.metrics import choose
from playground.explore.running import Rows, is_dungeon_only, run
from playground.explore.searching import Search
from playground.explore.sensitivity import ranked_sliders
from playground.explore.tables import as_frame, csv_header, csv_lines
from playground.explore.tuning import Tuning
from playground.recipe.model import Recipe

_SHOWN = 24
_REPORT_SECONDS = 0.15

Axis = tuple[str | None, object]
"""A path, if one is chosen, and the text of its values."""
Task = Callable[[], str]
"""A validated piece of work. It returns its summary line."""
Sweep = tuple[Cases, tuple[Metric, ...], Rows]


class Explorer:
    def __init__(
        self, store: Store, connection: Connection, thumbnails: Thumbnails, slot: Column
    ) -> None:
        self._chart_slot, self._has_charts = slot, False
        self._store, self._connection, self._thumbnails = store, connection, thumbnails
        self._job, self._drawing = Job(connection, "explore"), Job(connection, "explore")
        self._last_sweep: Sweep | None = None
        self._reported = 0.0
        self._summarise: Callable[[], str] = str
        """Shows the current run's remaining results and returns its summary, even if cancelled."""

    def ask(self, question: str, form: dict[str, Any]) -> None:
        """Start a run. If the form is invalid, the last results and any run under way are kept."""
        questions: dict[str, Callable[..., Task]] = {
            "gallery": self._gallery,
            "sweep": self._sweep,
            "search": self._search,
            "sensitivity": self._sensitivity,
            "tune": self._tune,
        }
        try:
            task = questions[question](self._store.recipe, **form)
        except ValueError as error:
            if self._job.is_running:
                raise  # The status line is in use by the run.
            self._connection.show({"explore": self._status(str(error)) | {"problem": True}})
            return

        map_number = self._store.map_number

        def work() -> None:
            self._clear()
            self._thumbnails.map_number = map_number
            self._connection.show({"ranking": [], "explore": {"text": tr("Starting"), "done": 0}})
            self._finish(task())

        self._job.start(work)

    def clear(self) -> None:
        """Cancel any run, and clear its results."""
        self._job.start(self._clear)

    def _clear(self) -> None:
        self._drawing.cancel()
        self._thumbnails.clear()
        self._show_charts([])
        self._summarise = str

    def cancel(self) -> None:
        # Queued as a job, so that it comes after the cancelled job's last message.
        self._job.start(
            lambda: self._finish(tr("Cancelled. {summary}", summary=self._summarise()).strip())
        )

    def _finish(self, text: str) -> None:
        self._summarise = str
        self._connection.show({"explore": self._status(text)})

    def _status(self, text: str) -> dict[str, Any]:
        return {"text": with_labels(text), "ready": self._has_charts}

    def _show_charts(self, charts: list[Any]) -> None:
        self._has_charts = bool(charts)
        self._connection.schedule(partial(self._chart_slot.param.update, objects=charts))

    def download(self) -> None:
        if self._last_sweep:
            cases, metrics, rows = self._last_sweep
            name = f"{file_name(cases.recipe)}-sweep.csv"
            Job(self._connection, "message").start(
                lambda: self._connection.download(
                    name, csv_header(cases, metrics) + csv_lines(cases, metrics, rows)
                )
            )

    def _report(self, done: int, count: int, text: str = "") -> None:
        checkpoint()
        if time.monotonic() - self._reported > _REPORT_SECONDS:
            self._reported = time.monotonic()
            text = text or tr("{done:,} of {count:,} maps", done=done, count=count)
            self._connection.show({"explore": {"text": text, "done": done / count}})

    def _gallery(
        self, recipe: Recipe, first_seed: str, count: int, subject: Subject, axes: list[Axis]
    ) -> Task:
        chosen, seeds = _axes(axes), None
        if not chosen:
            first = as_seed(first_seed, tr("First seed"))
            steps = range(whole_number(tr("Seeds"), count, 1, MAX_THUMBNAILS))
            seeds = [(first + step) % (MAX_SEED + 1) for step in steps]
            if str(first) != str(first_seed).strip():
                self._connection.say(seed_note(first_seed, first), problem=False)
        cases, columns = gallery_cases(recipe, seeds, chosen)
        return partial(self._draw_gallery, cases, columns, subject)

    def _draw_gallery(self, cases: Cases, columns: int | None, subject: Subject) -> str:
        self._thumbnails.clear(columns)
        for number in range(len(cases)):
            self._report(number, len(cases))
            self._thumbnails.add(cases.recipe, cases.changes(number), subject)
        return trn(
            "{count} map. Click it to open it, or its star to keep it.",
            "{count} maps. Click one to open it, or its star to keep it.",
            len(cases),
        )

    def _sweep(
        self, recipe: Recipe, count: int, x: str, y: str, axes: list[Axis], overlay: bool
    ) -> Task:
        count = whole_number(tr("Seeds"), count, 1, MAX_CASES)
        cases = Cases.of(recipe, range(count), _axes(axes))
        metrics = choose([x, y], recipe)
        if overlay and not (self._last_sweep and set(metrics) <= set(self._last_sweep[1])):
            raise ValueError(
                tr(
                    "There is no sweep of these metrics to overlay. Run one, change the map, "
                    "and run again."
                )
            )
        return partial(self._run_sweep, cases, metrics, self._last_sweep if overlay else None)

    def _run_sweep(self, cases: Cases, metrics: tuple[Metric, ...], overlaid: Sweep | None) -> str:
        # Imported late: HoloViews takes most of a second.
        from playground.app.charts import Charts

        earlier, x, y = overlaid and as_frame(*overlaid), metrics[0].name, metrics[-1].name
        subject = _subject(metrics)
        parts, due = [Rows.none(metrics)], time.monotonic() + 1.5

        def show_maps(table: Any, brushed: list[str]) -> None:
            self._drawing.start(
                lambda: self._show_selected(cases, metrics, table, brushed, subject)
            )

        def chart(is_final: bool) -> None:
            parts[:] = [rows := Rows.joined(parts)]
            self._last_sweep, table = (cases, metrics, rows), as_frame(cases, metrics, rows)
            self._show_charts(
                [Charts(table, earlier, x=x, y=y, on_brush=show_maps if is_final else None)]
            )

        try:
            with closing(run(cases, metrics)) as batches:
                for rows in batches:
                    parts.append(rows)
                    self._report(int(rows.numbers[-1]) + 1, len(cases))
                    if time.monotonic() > due:
                        chart(is_final=False)
                        due = time.monotonic() + 4
        finally:
            chart(is_final=True)
        return _sweep_summary(len(cases), parts[0].errors, is_overlaid=bool(overlaid))

    def _show_selected(
        self,
        cases: Cases,
        metrics: Iterable[Metric],
        table: Any,
        brushed: list[str],
        subject: Subject,
    ) -> None:
        ranges = [
            tr(
                "{name} {low} to {high}",
                name=name,
                low=format_value(table[name].min()),
                high=format_value(table[name].max()),
            )
            for name in brushed
            if len(table)
        ]
        heading = ", ".join([trn("{count:,} map", "{count:,} maps", len(table)), *ranges])
        if len(table) > _SHOWN:
            heading = tr("{maps}. The first {count}:", maps=heading, count=_SHOWN)
        self._thumbnails.clear(heading=heading)
        for number, row in table.head(_SHOWN).iterrows():
            checkpoint()
            figures = {metric.name: row[metric.name] for metric in metrics}
            self._thumbnails.add(cases.recipe, cases.changes(number), subject, figures)

    def _search(self, recipe: Recipe, rules: list[str], count: int, budget: int | None) -> Task:
        if budget is not None:
            whole_number(tr("Most seeds to try"), budget, 1, MAX_CASES)
        search = Search(recipe, rules, min(count, _SHOWN * 4), budget)
        return partial(self._run_search, search)

    def _run_search(self, search: Search) -> str:
        subject = _subject(search.metrics)
        # Cancelling leaves here the matches that are tallied but not yet drawn.
        waiting: deque[tuple[int, list[float]]] = deque()

        def show(rows: Rows) -> None:
            waiting.extend(zip(rows.numbers.tolist(), rows.values.tolist(), strict=True))
            while waiting:
                checkpoint()
                number, values = waiting[0]
                figures = dict(zip((metric.name for metric in search.metrics), values, strict=True))
                self._thumbnails.add(
                    search.cases.recipe, search.cases.changes(number), subject, figures
                )
                waiting.popleft()

        def summarise() -> str:
            show(Rows.none(search.metrics))
            if search.found < search.count and len(search.near_misses.numbers):
                self._summarise = search.summary
                self._thumbnails.add_heading(tr("The nearest misses"))
                show(search.near_misses)
            return search.summary()

        self._summarise = summarise
        with closing(search.run()) as batches:
            for matches in batches:
                show(matches)
                self._report(search.tried, len(search.cases), search.summary())
        return summarise()

    def _tune(self, recipe: Recipe, rules: list[str], vary: list[str], seeds: int | None) -> Task:
        chosen, several = list(filter(None, vary)) or None, range(seeds) if seeds else None
        tuning = Tuning(recipe, rules, chosen, several)
        return partial(self._run_tuning, tuning)

    def _run_tuning(self, tuning: Tuning) -> str:
        def summarise() -> str:
            if tuning.best and not tuning.best.error:
                subject = _subject(tuning.goal.metrics)
                self._thumbnails.clear(
                    3, tr("Click to open the tuned map") if tuning.holds else tr("The closest")
                )
                self._thumbnails.add(
                    tuning.start, tuning.best.changes, subject, tuning.own_figures()
                )
            return tuning.summary()

        self._summarise = summarise
        for _ in tuning.run():
            text = trn("{count:,} map was tried.", "{count:,} maps were tried.", tuning.tried)
            if rule := tuning.blocking_rule:
                text += " " + tr("{rule} is in the way.", rule=rule)
            self._report(tuning.tried, tuning.budget, text)
        return summarise()

    def _sensitivity(self, recipe: Recipe, metric: str) -> Task:
        return partial(self._rank_sliders, recipe, metric)

    def _rank_sliders(self, recipe: Recipe, metric: str) -> str:
        table = ranked_sliders(recipe, metric, progress=self._report).dropna(subset="change")
        table = table[table["change"] != 0]
        most = table["change"].abs().max()
        rows = [
            (
                title_of(path, recipe),
                tr("{low:g} to {high:g}", low=low, high=high),
                f"{'+' * (change > 0)}{format_value(change)} ± {format_value(spread)}",
                change / most,
            )
            for path, low, high, change, spread in table.itertuples(index=False)
        ]
        self._connection.show({"ranking": rows})
        return tr("How {metric} changes as each slider crosses 30% of its length.", metric=metric)


def _subject(metrics: Sequence[Metric]) -> Subject:
    return "dungeon" if is_dungeon_only(metrics) else "map"


def _axes(axes: list[Axis]) -> dict[str, list[object]]:
    chosen = [(path, read_values(str(values or ""))) for path, values in axes if path]
    if len(dict(chosen)) < len(chosen):
        raise ValueError(tr("Down and Across are both {path}. Change one.", path=chosen[0][0]))
    if empty := [path for path, values in chosen if not values]:
        raise ValueError(
            tr("Type the values to try for {path}, with commas between.", path=empty[0])
        )
    return dict(chosen)


def _sweep_summary(count: int, errors: dict[int, str], is_overlaid: bool) -> str:
    sentences = [
        trn(
            "{count:,} map in blue, and the sweep before in orange.",
            "{count:,} maps in blue, and the sweep before in orange.",
            count,
        )
        if is_overlaid
        else trn("{count:,} map.", "{count:,} maps.", count),
        tr("Drag over a chart to pick some out, and click to clear."),
    ]
    if errors:
        reason = next(iter(errors.values()))
        sentences.append(tr("{count:,} failed: {reason}", count=len(errors), reason=reason))
    return " ".join(sentences)
