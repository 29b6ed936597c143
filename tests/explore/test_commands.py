import io
import signal
import subprocess
import sys
import time
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import partial

import pandas as pd
import pytest

import playground as pg
from playground.cli import journal
from playground.cli.commands import commands, main
from playground.explore import running


def run(*arguments):
    commands(list(map(str, arguments)), result_action="return_value")


@pytest.mark.slow
def test_a_killed_sweep_keeps_its_rows_and_resumes(tmp_path):
    out = tmp_path / "größe.csv"
    job = [
        "sweep",
        "--seeds",
        "10:70",
        "--axis",
        "layout.wrap=false,true",
        "--metric",
        "terrain.water_share",
        "--layout.rows",
        5,
        "--out",
        out,
    ]
    with subprocess.Popen([sys.executable, "-m", "playground", *map(str, job)]) as process:
        while process.poll() is None and not (out.exists() and out.read_bytes().count(b"\n") > 9):
            time.sleep(0.005)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    out.write_bytes(out.read_bytes() + b"99,Tr")
    (note,) = (path for path in tmp_path.iterdir() if path != out and path.suffix != ".part")
    note.with_name(f"{note.name}.part").write_bytes(b'{"job')

    with pytest.raises(FileExistsError, match="--resume to carry it on"):
        run(*job)
    with pytest.raises(ValueError, match="another recipe or other options"):
        run(*job, "--resume", "--terrain.roughness", 0.6)
    run(*job, "--resume")
    expected = pg.sweep(
        pg.Recipe(layout={"rows": 5}),
        range(10, 70),
        {"layout.wrap": [False, True]},
        "terrain.water_share",
    )
    pd.testing.assert_frame_equal(
        pd.read_csv(out, keep_default_na=False, converters={"terrain.water_share": float}),
        expected,
        check_exact=True,
    )
    assert list(tmp_path.iterdir()) == [out]


def test_an_interrupted_search_resumes_with_its_tally(tmp_path, monkeypatch, capsys):
    job = ["search", "--rule", "dungeon.boss_distance >= 11", "--count", 9999, "--budget", 90_000]
    run(*job, "--out", tmp_path / "whole.csv")
    summary, add = capsys.readouterr().err, journal.Journal.add
    assert "stopped at its budget" in summary

    def interrupt(self, lines, state):
        add(self, lines, state)
        if state.get("tried", 0) > 30_000:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(journal.Journal, "add", interrupt)
        with pytest.raises(SystemExit, match="add --resume"):
            run(*job, "--out", tmp_path / "parts.csv")
    run(*job, "--out", tmp_path / "parts.csv", "--resume")
    assert capsys.readouterr().err == summary
    assert (tmp_path / "parts.csv").read_bytes() == (tmp_path / "whole.csv").read_bytes()


def test_the_other_commands(tmp_path, capsys):
    run("measure", "roguelike", "--metric", "dungeon")
    boss = pg.measure(pg.generate(pg.preset("roguelike")), "dungeon")["dungeon.boss_distance"]
    assert f"dungeon.boss_distance {boss} doors" in " ".join(capsys.readouterr().out.split())
    run("sensitivity", "--metric", "dungeon.loop_count", "--seeds", 200)
    assert capsys.readouterr().out.splitlines()[1].split()[0] == "dungeon.rooms"
    run("gallery", "--seeds", "3,5", "--subject", "dungeon", "--out", tmp_path / "a.png")
    assert (tmp_path / "a.png").read_bytes() == pg.gallery(
        pg.Recipe(), [3, 5], subject="dungeon"
    )._repr_png_()
    run("sweep", "--metric", "dungeon", "--axis", "dungeon.rooms=5,9", "--out", tmp_path / "a.csv")
    run("chart", tmp_path / "a.csv", "--x", "dungeon.dead_ends", "--out", tmp_path / "a.html")
    assert "dungeon.dead_ends (rooms)" in (tmp_path / "a.html").read_text("utf-8")


@pytest.fixture
def unfinished(tmp_path, monkeypatch):
    """The arguments of a sweep that was interrupted, and the file that a whole one gives."""
    job = ["sweep", "--seeds", 40_000, "--metric", "dungeon", "--out"]
    run(*job, tmp_path / "whole.csv")
    add = journal.Journal.add

    def interrupt(self, lines, state):
        add(self, lines, state)
        if state:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(journal.Journal, "add", interrupt)
        with pytest.raises(SystemExit):
            run(*job, tmp_path / "part.csv")
    return [*job, tmp_path / "part.csv", "--resume"], (tmp_path / "whole.csv").read_bytes()


def test_a_sweep_resumes_from_a_file_that_an_editor_saved(unfinished, tmp_path):
    (job, whole), part = unfinished, tmp_path / "part.csv"
    part.write_bytes(b"\xef\xbb\xbf" + part.read_bytes().rstrip().replace(b"\n", b"\r\n"))
    run(*job)
    assert part.read_bytes() == whole


def test_a_sweep_does_not_resume_from_changed_rows_and_leaves_them(unfinished, tmp_path):
    part = tmp_path / "part.csv"
    part.write_bytes(changed := part.read_bytes().replace(b"\n7,", b"\n8,", 1))
    with pytest.raises(ValueError, match="have been changed"):
        run(*unfinished[0])
    assert part.read_bytes() == changed


def test_a_sweep_in_which_every_map_fails_is_an_error(monkeypatch, capsys):
    monkeypatch.setattr(running, "World", lambda *_: 1 / 0)
    with pytest.raises(ValueError, match="All 3 maps failed"):
        run("sweep", "--seeds", 3, "--metric", "terrain")
    assert capsys.readouterr().out.count("ZeroDivisionError") == 3


@pytest.mark.slow
def test_a_sweep_of_large_dungeons_writes_as_it_goes_and_heeds_an_interrupt(tmp_path):
    out = tmp_path / "large.csv"
    job = f"sweep --seeds 20000 --axis dungeon.rooms=100000 --metric dungeon --out {out}".split()
    # A shell's background job ignores interrupts, and its children would inherit that.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([sys.executable, "-m", "playground", *job], preexec_fn=heed) as process:
        while process.poll() is None and not (out.exists() and out.read_bytes().count(b"\n") > 2):
            time.sleep(0.005)
        process.send_signal(signal.SIGINT)
    assert process.returncode == 1
    assert 2 <= len(pd.read_csv(out)) < 10_000


@pytest.mark.filterwarnings("ignore:Cyclopts application invoked")
@pytest.mark.parametrize("code_page", ["cp932", "cp1252"])
def test_redirected_output_is_utf_8_under_any_code_page(code_page, monkeypatch, tmp_path):
    def output_of(*arguments):
        streams = [io.TextIOWrapper(io.BytesIO(), code_page, write_through=True) for _ in range(2)]
        monkeypatch.setattr(sys, "argv", ["playground", *map(str, arguments)])
        with redirect_stdout(streams[0]), redirect_stderr(streams[1]), suppress(SystemExit):
            main()
        return [stream.buffer.getvalue().decode() for stream in streams]

    assert "é" in output_of("export", "--help")[0]
    out = tmp_path / "Île 島.png"
    assert out.name in output_of("picture", "--size", 64, "--out", out)[0]
    assert "--île島" in output_of("export", "--île島")[1]
    rules = ["--rule", "dungeon.room_count > 0", "--vary", "dungeon.rooms"]
    assert pg.Recipe.from_json(output_of("tune", "--name", "Île 島", *rules)[0]).name == "Île 島"
