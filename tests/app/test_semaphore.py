import queue
import threading
import time

from playground.app.shell.semaphore import FairSemaphore


def test_turns_come_in_order_and_no_more_at_once_than_there_are_places():
    turns, order = FairSemaphore(1, seconds=600), queue.Queue()

    def draw(number):
        with turns.take():
            order.put(number)

    with turns.take():
        for number in range(5):
            threading.Thread(target=draw, args=[number], daemon=True).start()
            while len(turns._queue) <= number and order.empty():
                time.sleep(0.001)
        assert order.empty()
    assert [order.get(timeout=30) for _ in range(5)] == list(range(5))


def test_a_long_turn_frees_its_place():
    turns, drawn = FairSemaphore(1, seconds=0.01), threading.Event()

    def draw():
        with turns.take():
            drawn.set()

    with turns.take():
        threading.Thread(target=draw, daemon=True).start()
        assert drawn.wait(30)
