"""A screen with no browser, which records what it is sent."""

import threading

from playground.app.shell.screen import Screen
from playground.app.shell.slots import Slots
from playground.app.state.connection import Connection
from playground.app.state.frame import Camera, Frame
from playground.app.state.store import Store
from playground.core.text import language

CAMERA = Camera(dict.fromkeys(("heightmap", "scatter", "dungeon"), (1024, 1024)))


class Rig:
    answers = True

    def __init__(self, recipe, **looks):
        self.store, self.sent, self._news = Store(recipe), [], threading.Condition()
        self.store.look(**looks)
        connection = Connection(self, language=language.get())
        self.screen = Screen(self.store, connection, Slots(), lambda: None, lambda _tag: None)

    def deliver(self, message):
        with self._news:
            self.sent.append(message)
            self._news.notify_all()
        if message["kind"] == "frame" and self.answers:
            self.screen.receive("shown")

    def schedule(self, callback):
        callback()

    def wait_for(self, condition):
        """The first message that meets it, which is then forgotten with all before it."""
        with self._news:
            assert self._news.wait_for(lambda: any(map(condition, self.sent)), 120)
            found = next(filter(condition, self.sent))
            self.sent = []
        return found

    def send(self, kind, **content):
        self.screen._painter.shown = Frame(self.store.recipe, self.store.view_state, CAMERA, False)
        self.screen.receive(kind, serial=1, **content)
        self.store.submit(int).result()

    def look_at_it(self, waits=True):
        """As a browser does first. It then gets frames."""
        sizes = dict.fromkeys(CAMERA.sizes, (200, 200))
        self.send("camera", sizes=sizes, density=1, box=None, paper=[255] * 3, afresh=True)
        if waits:
            self.wait_for(lambda sent: sent["kind"] == "frame" and sent["is_last"])

    def drag(self, kind, start, end, **more):
        self.send(kind, points=[start], first=True, final=False, **more)
        self.send(kind, points=[start, end], first=False, final=True, **more)
