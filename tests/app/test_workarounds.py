"""Each workaround still meets the insides that it was written for."""

import asyncio
from unittest.mock import Mock

import panel as pn
import pytest
from bokeh.document import Document
from bokeh.models import Div, Row
from bokeh.server.views.ws import WSHandler
from panel.io import document as document_io
from tornado.locks import Lock
from tornado.websocket import WebSocketHandler

from playground.app import workarounds

pytestmark = pytest.mark.both_panels


def test_events_flip_the_busy_flag_until_it_is_ignored(monkeypatch):
    flips = []
    watcher = pn.state.param.watch(flips.append, "busy")
    slider = pn.widgets.IntSlider(end=9)
    slider._process_events({"value": 1})
    assert flips
    for name in ("_add_busy_event", "_remove_busy_event"):
        monkeypatch.setattr(pn.state, name, getattr(pn.state, name))
    workarounds.ignore_busy_state()
    flips.clear()
    slider._process_events({"value": 2})
    pn.state.param.unwatch(watcher)
    assert (slider.value, flips) == (2, [])


def test_a_document_lists_its_models_again_only_if_one_came(monkeypatch):
    document, row = Document(), Row()
    document.add_root(row)
    references = Mock(wraps=row.references)
    monkeypatch.setattr(Row, "references", lambda _: references())
    with workarounds.listing_models_if_changed(document), document.models.freeze():
        row.width = 9
    references.assert_not_called()
    with workarounds.listing_models_if_changed(document):
        row.children = [child := Div()]
    assert document.get_model_by_id(child.id) is child


def test_a_widget_reports_its_changes_sooner():
    slider, document = pn.widgets.IntSlider(end=9), Mock()
    workarounds.report_sooner(slider)
    slider._server_change(document, "ref", None, "value", 0, 1)
    assert document.add_timeout_callback.call_args.args[1] <= 25


def test_sockets_open_without_delay(monkeypatch):
    opened, socket = Mock(), Mock(spec=WSHandler)
    monkeypatch.setattr(WSHandler, "open", opened)
    workarounds.send_without_delay()
    WSHandler.open(socket)
    socket.set_nodelay.assert_called_once_with(True)
    opened.assert_called_once_with(socket)


def test_an_origin_passes_if_it_is_the_host_or_is_listed(monkeypatch):
    monkeypatch.setattr(WSHandler, "check_origin", WSHandler.check_origin)
    workarounds.accept_own_origin()
    socket = Mock(request=Mock(host="[::1]:9000"), application=Mock(websocket_origins={"a:1"}))
    origins = ("[::1]:9000", "a:1", "[::1]:9001")
    assert [WSHandler.check_origin(socket, f"http://{each}") for each in origins] == [
        True,
        True,
        False,
    ]


def test_a_callback_reaches_its_page_only_through_the_event_loop():
    document, callback = Mock(), Mock()
    loop = document.session_context.server_context.application_context.io_loop
    workarounds.call_in_page(document, callback)
    document.add_next_tick_callback.assert_not_called()
    loop.add_callback.call_args.args[0]()
    document.add_next_tick_callback.assert_called_once_with(callback)


def test_a_message_that_is_queued_while_another_is_being_written_is_sent(monkeypatch):
    async def turns():
        for _ in range(5):
            await asyncio.sleep(0.02)

    async def send_two():
        written, document = asyncio.Future(), Document()
        socket = Mock(spec=WebSocketHandler, write_lock=Lock())
        connection = Mock(_socket=socket)
        connection.protocol.create = lambda _kind, events: events
        monkeypatch.setattr(
            document_io, "dispatch_tornado", lambda _to, msg: [sent.extend(msg) or written]
        )
        document_io.schedule_write_events(document, [connection], ["partway"])
        await turns()
        # Bokeh answers the browser, and holds the socket until the first message is through.
        answering = socket.write_lock.acquire()
        document_io.schedule_write_events(document, [connection], ["last"])
        await turns()
        written.set_result(None)
        await turns()
        await answering
        socket.write_lock.release()
        await turns()

    sent = []
    asyncio.run(send_two())
    assert sent == ["partway", "last"]
