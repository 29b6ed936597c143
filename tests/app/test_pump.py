import queue
import threading
from functools import partial

import pytest

from playground.app.shell import pump
from playground.app.shell.pump import Step


@pytest.fixture
def rig(monkeypatch):
    """A pump that never tires of waiting, and the frames it has sent as (value, step)."""
    monkeypatch.setattr(pump, "ACKNOWLEDGE_SECONDS", 600)
    frames, state = queue.Queue(), {"value": 0}
    return pump.Pump(lambda step: partial(frames.put, (state["value"], step))), frames, state


def test_requests_merge_until_the_browser_answers_and_the_last_is_drawn_in_full(rig):
    machine, frames, state = rig
    machine.request(more_to_come=True)
    assert frames.get(timeout=30) == (0, Step.QUICK)
    for state["value"] in range(1, 50):
        machine.request(more_to_come=True)
    assert frames.empty()
    later = []
    while (49, Step.LATE) not in later:
        machine.acknowledge()
        later.append(frames.get(timeout=30))
    # One frame may have been drawn ahead, before the last change.
    assert later[-5:] == [(49, step) for step in Step]
    assert len(later) <= 6
    for thread in threading.enumerate():
        if thread.name == "playground-pump":
            thread.join(timeout=30)
            assert not thread.is_alive()


def test_a_lost_acknowledgement_does_not_stop_it(rig, monkeypatch):
    machine, frames, _ = rig
    monkeypatch.setattr(pump, "ACKNOWLEDGE_SECONDS", 0.01)
    machine.request()
    assert [frames.get(timeout=30)[1] for _ in range(4)] == [
        Step.QUICK,
        Step.SHARP,
        Step.FULL,
        Step.LATE,
    ]


@pytest.mark.parametrize("step", ["draw", "send"])
def test_an_exception_costs_one_frame(step, monkeypatch):
    monkeypatch.setattr(pump, "ACKNOWLEDGE_SECONDS", 0.01)
    frames, faults = queue.Queue(), [step]

    def run(name, result):
        if name in faults:
            raise OSError(faults.pop())
        return result()

    machine = pump.Pump(
        lambda due: run("draw", lambda: partial(run, "send", partial(frames.put, due)))
    )
    machine.request()
    assert frames.get(timeout=30) is Step.SHARP
    assert frames.get(timeout=30) is Step.FULL
    assert frames.get(timeout=30) is Step.LATE
    machine.request()
    assert frames.get(timeout=30) is Step.QUICK
