import queue
import threading
import time
from types import SimpleNamespace

from playground.app.shell import progress
from playground.app.state.connection import Connection
from playground.app.views import drafts
from tests.app.rigs import Rig
from tests.app.test_lifetimes import SMALL, VIEW


def watchers():
    return {each for each in threading.enumerate() if each.name == "playground-progress"}


def rig(monkeypatch, seconds):
    monkeypatch.setattr(progress, "REPORT_SECONDS", seconds)
    sent = queue.Queue()
    return progress.Progress(Connection(SimpleNamespace(deliver=sent.put))), sent


def test_each_slow_frame_is_reported_until_it_ends(monkeypatch):
    reporter, sent = rig(monkeypatch, 0.01)
    for _frame in range(2):
        with reporter.reporting():
            assert [sent.get(timeout=30)["kind"] for _ in range(2)] == ["progress"] * 2
        waiting = sent.qsize()
        for thread in watchers():
            thread.join(timeout=30)
        assert sent.qsize() == waiting
        sent.queue.clear()


def test_quick_frames_share_a_thread_and_say_nothing(monkeypatch):
    reporter, sent = rig(monkeypatch, 600)
    started = []
    monkeypatch.setattr(threading.Thread, "start", lambda thread: started.append(thread))
    for _frame in range(20):
        with reporter.reporting():
            pass
    (thread,) = started
    thread.run()
    assert sent.empty()


def test_slow_work_after_the_last_frame_leaves_no_notice_on_the_page(monkeypatch):
    """Only a frame takes the notice down."""
    prepared = threading.Event()
    monkeypatch.setattr(progress, "REPORT_SECONDS", 0.01)
    monkeypatch.setattr(drafts, "prepare", lambda _frame: (time.sleep(0.3), prepared.set()))
    screen = Rig(SMALL)
    screen.send("camera", **VIEW)
    assert prepared.wait(120)
    assert screen.sent[-1].get("is_last"), screen.sent[-1]["kind"]
