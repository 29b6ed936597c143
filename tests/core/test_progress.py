import io
import os
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context

import nbformat
import pytest
from nbclient import NotebookClient

import playground as pg
from playground.core import progress
from playground.core.progress import QUIET, Wait

SMALL = pg.Recipe(layout={"columns": 6, "rows": 6}, terrain={"tile_size": 16})
LOUD = {name: value for name, value in os.environ.items() if name != QUIET}


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def loud(monkeypatch):
    monkeypatch.delenv(QUIET)
    monkeypatch.setattr(progress, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(progress, "_REDRAW_SECONDS", 0.001)


@pytest.fixture
def shown(loud, monkeypatch):
    """The waits that reach the display."""
    waits, begin = [], progress._display.begin
    monkeypatch.setattr(progress._display, "begin", lambda wait: (waits.append(wait), begin(wait)))
    return waits


def until_it_has(stream, text):
    deadline = time.monotonic() + 30
    while text not in stream.getvalue():
        assert time.monotonic() < deadline, stream.getvalue()
        time.sleep(0.005)


def test_a_terminal_gets_a_bar_which_is_then_wiped(loud, monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with Wait("Counting {n} 100%", "sheep") as wait:
        wait(250, 1000)
        until_it_has(terminal, "250/1,000 sheep")
    assert "Counting {n} 100%:  25%|" in terminal.getvalue()
    assert re.search(r"\r +\r$", terminal.getvalue())


def test_a_log_gets_one_plain_line(loud, monkeypatch):
    monkeypatch.setattr(sys, "stderr", log := io.StringIO())
    with Wait("Counting", "sheep") as wait:
        until_it_has(log, "\n")
        wait(1, 2)
        time.sleep(0.05)
    assert log.getvalue() == "Counting…\n"


def test_work_within_the_patience_says_nothing(loud, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE_SECONDS", 3600)
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with Wait("Counting", "sheep") as wait:
        wait(1, 2)
        time.sleep(0.3)
    assert terminal.getvalue() == ""


@pytest.mark.parametrize(
    ("job", "title"),
    [
        (lambda _: pg.sweep(SMALL, range(3), metrics="terrain"), "Measuring"),
        (lambda _: pg.search(SMALL, "dungeon.room_count >= 1"), "Searching"),
        (lambda _: pg.tune(SMALL, "dungeon.room_count >= 20", "dungeon.rooms"), "Tuning"),
        (lambda _: pg.sensitivity(SMALL, "dungeon.room_count", [0]), "Moving each slider"),
        (lambda _: pg.gallery(SMALL, range(3)), "Drawing"),
        (lambda _: pg.playtest(pg.generate(), 2), "Playing"),
        (lambda folder: pg.export(pg.generate(SMALL), "data", folder), "Exporting"),
    ],
)
def test_each_long_job_is_one_wait_with_a_total(job, title, shown, tmp_path):
    job(tmp_path)
    assert [wait.title for wait in shown if wait.total] == [title]
    assert all(0 < wait.done <= wait.total for wait in shown if wait.total)


def test_imports_and_generators_are_waits_too(shown):
    pg.import_heightmap([[0, 1]]), pg.poisson_disk(4, 4, 1), pg.dungeon_figures(5, [1])
    titles = ["Importing the heightmap", "Scattering points", "Measuring dungeons"]
    assert [wait.title for wait in shown] == titles


def test_a_layer_is_one_wait_that_names_its_steps(shown):
    assert len(pg.World(SMALL, {}).trees)
    (wait,) = shown
    assert (wait.title, wait.steps > 5, bool(wait.step)) == ("Making world.trees", True, True)


def test_a_callers_own_progress_replaces_the_bar(shown):
    told = []
    pg.sweep(SMALL, range(3), metrics="terrain", progress=lambda *counts: told.append(counts))
    assert (shown, told[-1]) == ([], (3, 3))


def test_other_threads_and_a_quiet_process_show_nothing(shown, monkeypatch):
    (thread := threading.Thread(target=lambda: pg.World(SMALL, {}).trees)).start()
    thread.join()
    monkeypatch.setenv(QUIET, "1")
    assert len(pg.World(SMALL, {}).trees)
    assert shown == []


def wait_long():
    progress.PATIENCE_SECONDS = 0
    with Wait("Counting"):
        progress.note_compiling()
        time.sleep(0.5)


@pytest.mark.slow
def test_a_worker_process_is_quiet(loud, capfd):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(wait_long).result()
    assert capfd.readouterr().err == ""


@pytest.mark.slow
def test_a_script_says_once_that_it_compiles_and_then_never_again(tmp_path):
    script = "import playground as pg; pg.diamond_square(9); print(pg.smooth([[9]], 1).sum())"
    first, second = (
        subprocess.run(
            [sys.executable, "-c", script],
            env=LOUD | {"NUMBA_CACHE_DIR": str(tmp_path)},
            capture_output=True,
            text=True,
        )
        for _ in range(2)
    )
    assert (first.stdout, first.stderr.count("Compiling the generators")) == ("9.0\n", 1)
    assert (second.stdout, second.stderr) == ("9.0\n", "")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="It has no pseudo-terminals.")
def test_a_command_draws_its_bar_on_the_terminal_and_keeps_its_data_clean(tmp_path):
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 100))
    command = [sys.executable, "-m", "playground", "sweep", "--seeds", "100000", "--metric"]
    with (
        (tmp_path / "rows").open("w") as rows,
        subprocess.Popen([*command, "terrain"], env=LOUD, stdout=rows, stderr=theirs) as process,
    ):
        os.close(theirs)
        seen = b""
        with suppress(OSError):
            while b"/100,000 maps" not in seen:
                seen += os.read(ours, 1000)
        process.kill()
    os.close(ours)
    assert re.search(r"Measuring: +\d+%\|.*\| [\d,]+/100,000 maps", seen.decode(errors="replace"))
    header, *lines = (tmp_path / "rows").read_text().splitlines()
    assert header.startswith("seed,")
    assert lines
    assert all(re.match(r"\d+,", line) for line in lines)


@pytest.mark.slow
def test_a_notebook_shows_each_wait_under_its_own_cell(loud):
    wait = "with progress.Wait('{}', 'sheep') as wait: wait(1, 4); time.sleep(1); wait(4, 4)"
    cells = ["import time; from playground.core import progress; progress.PATIENCE_SECONDS = 0"]
    cells += [wait.format("First"), wait.format("Second")]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    NotebookClient(notebook, timeout=120).execute()
    texts = ["".join(output.text for output in cell.outputs) for cell in notebook.cells]
    assert [set(re.findall(r"(\w+):  25%", text)) for text in texts] == [
        set(),
        {"First"},
        {"Second"},
    ]
    assert all("4/4 sheep" in text.split("\r")[-1] for text in texts[1:])
