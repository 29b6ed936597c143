import queue
import threading
from functools import partial

import pytest

from playground.app.shell import pump


@pytest.fixture
def rig(monkeypatch):
    """A pump that never tires of waiting, and the frames it has sent as (value, draft)."""
    monkeypatch.setattr(pump, "ACKNOWLEDGE_SECONDS", 600)
    frames, state = queue.Queue(), {"value": 0}
    return pump.Pump(lambda draft: partial(frames.put, (state["value"], draft))), frames, state


def test_requests_merge_until_the_browser_answers_and_the_last_is_drawn_in_full(rig):
    machine, frames, state = rig
    machine.request(more_to_come=True)
    assert frames.get(timeout=30) == (0, True)
    for state["value"] in range(1, 50):
        machine.request(more_to_come=True)
    assert frames.empty()
    later = []
    while (49, False) not in later:
        machine.acknowledge()
        later.append(frames.get(timeout=30))
    # One frame may have been drawn ahead, before the last change.
    assert later[-2:] == [(49, True), (49, False)]
    assert len(later) <= 3
    for thread in threading.enumerate():
        if thread.name == "playground-pump":
            thread.join(timeout=30)
            assert not thread.is_alive()


def test_a_lost_acknowledgement_does_not_stop_it(rig, monkeypatch):
    machine, frames, _ = rig
    monkeypatch.setattr(pump, "ACKNOWLEDGE_SECONDS", 0.01)
    machine.request()
    assert [frames.get(timeout=30) for _ in range(2)] == [(0, True), (0, False)]


@pytest.mark.parametrize("step", ["draw", "send"])
def test_an_exception_costs_one_frame(step, monkeypatch):
    monkeypatch.setattr(pump, "ACKNOWLEDGE_SECONDS", 0.01)
    frames, faults = queue.Queue(), [step]

    def run(name, result):
        if name in faults:
            raise OSError(faults.pop())
        return result()

    machine = pump.Pump(
        lambda draft: run("draw", lambda: partial(run, "send", partial(frames.put, draft)))
    )
    machine.request()
    assert frames.get(timeout=30) is False
    machine.request()
    assert frames.get(timeout=30) is True
