"""A light stand-in for a page: it speaks to the server as the browser does, and draws nothing."""

import asyncio
import json
import re
import time

from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

from playground.recipe.links import from_link

PATIENCE, POINTER_SECONDS = 0.08, 1 / 60
SIZES = {"heightmap": [751, 751], "scatter": [320, 320], "dungeon": [350, 250]}


def plain(value):
    """Bokeh sends a dictionary as a list of entries."""
    if isinstance(value, dict) and value.get("type") == "map":
        return {key: plain(item) for key, item in value.get("entries", ())}
    return value


def encoded(value):
    if isinstance(value, dict):
        return {"type": "map", "entries": [[key, encoded(item)] for key, item in value.items()]}
    return value


class Client:
    def __init__(self):
        self.serial, self._unanswered, self.link, self.messages = 0, 0, "", []
        self._at_rest, self._answered = asyncio.Event(), asyncio.Event()

    @property
    def recipe(self):
        return from_link(self.link)

    @property
    def is_at_rest(self):
        return self._at_rest.is_set()

    async def open(self, url):
        page = (await AsyncHTTPClient().fetch(url, request_timeout=120)).body.decode()
        token = re.search(r'"token":\s*"([^"]+)"', page)[1]
        self._socket = await websocket_connect(
            url.replace("http", "ws") + "ws", subprotocols=["bokeh", token], max_message_size=2**28
        )
        self._socket.protocol.set_nodelay(True)
        await self._read()
        self._write("PULL-DOC-REQ", {})
        self._component = (await self._read())["doc"]["roots"][0]["id"]
        self._listening = asyncio.create_task(self._listen())
        self.send("camera", sizes=SIZES, density=1, box=None, paper=[255] * 3, afresh=True)
        await self.rest()
        return self

    def close(self):
        self.tell("closing")
        self._listening.cancel()
        self._socket.close()

    def tell(self, kind, **content):
        values = {"model": {"id": self._component}, "data": {"kind": kind, **content}}
        event = {"type": "event", "name": "data_event", "values": encoded(values)}
        event["values"]["entries"][0][1] = {"id": self._component}
        self._write(
            "PATCH-DOC",
            {"events": [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}]},
        )

    def send(self, kind, **content):
        self.serial += 1
        self._at_rest.clear()
        self.tell(kind, serial=self.serial, **content)

    async def rest(self):
        await asyncio.wait_for(self._at_rest.wait(), 120)

    async def set(self, name, value):
        """The seconds until the full picture of a value arrives."""
        start = time.perf_counter()
        self.send("set", name=name, value=value, final=True)
        await self.rest()
        return time.perf_counter() - start

    async def drag(self, name, seconds, value_at):
        """As the browser paces it: two values may be unanswered, or more if those are overdue."""
        start, patience, self._unanswered = time.perf_counter(), PATIENCE, 0
        while (elapsed := time.perf_counter() - start) < seconds:
            self._answered.clear()
            self.send("set", name=name, value=value_at(elapsed / seconds), final=False)
            self._unanswered = min(self._unanswered + 1, 2)
            wait = patience if self._unanswered == 2 else POINTER_SECONDS
            await asyncio.wait([asyncio.create_task(self._answered.wait())], timeout=wait)
            patience = (
                4 * patience if wait == patience and not self._answered.is_set() else PATIENCE
            )
        return await self.set(name, value_at(1))

    def _write(self, kind, content):
        for part in ({"msgid": "1", "msgtype": kind}, {}, content):
            self._socket.write_message(json.dumps(part))

    async def _read(self):
        header, _, content = [json.loads(await self._socket.read_message()) for _ in range(3)]
        for _ in range(2 * header.get("num_buffers", 0)):
            await self._socket.read_message()
        return content

    async def _listen(self):
        while True:
            for event in (await self._read()).get("events", ()):
                message = plain(plain(event.get("msg_data", {}).get("values", {})).get("data", {}))
                self.link = message.get("link") or self.link
                self.messages.append(message.get("kind"))
                if message.get("kind") == "frame":
                    self._unanswered = max(self._unanswered - 1, 0)
                    self.tell("shown")
                    self._answered.set()
                    if message["serial"] == self.serial and message["is_last"]:
                        self._at_rest.set()
