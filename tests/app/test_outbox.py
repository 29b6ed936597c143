from playground.app.shell.outbox import Outbox


def test_callbacks_keep_their_order_and_outlive_a_lost_call_and_a_failure():
    calls, heard = [], []
    outbox = Outbox(calls.append)
    outbox.add(lambda: outbox.add(lambda: heard.append("added meanwhile")))
    outbox.add(lambda: 1 / 0)
    outbox.add(lambda: heard.append("third"))
    calls[-1]()
    assert (heard, len(calls)) == (["third", "added meanwhile"], 3)
