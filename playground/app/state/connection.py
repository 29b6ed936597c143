"""The connection to one screen in a browser."""

from collections.abc import Callable
from gettext import NullTranslations
from itertools import count
from typing import Any, Protocol

from playground.app.state.lifetime import Lifetime
from playground.core.text import ENGLISH

_PIECE = 4 * 2**20


class Transport(Protocol):
    def deliver(self, message: dict[str, Any]) -> None: ...

    def schedule(self, callback: Callable[[], object]) -> None:
        """Call it soon on the event loop, where Panel's objects may be changed."""


class Connection:
    """Safe on any thread. `web/scripts/types/messages.d.ts` lists what may be sent."""

    def __init__(
        self, transport: Transport, *, owns_page: bool = False, language: NullTranslations = ENGLISH
    ) -> None:
        self._transport, self.owns_page = transport, owns_page
        self.lifetime, self.language = Lifetime(), language
        self._files = count()

    def send(self, kind: str, **content: Any) -> None:
        self._transport.deliver({"kind": kind, **content})

    def schedule(self, callback: Callable[[], object]) -> None:
        if self.lifetime.is_open:
            self._transport.schedule(callback)

    def say(self, text: str, *, problem: bool = True) -> None:
        """Show a message, as plain text."""
        self.show({"message": {"text": text, "problem": problem}})

    def show(self, layers: dict[str, Any]) -> None:
        """Show layers now, outside any frame."""
        self.send("show", layers=layers)

    def send_pieces(self, content: bytes) -> int:
        """Frames can pass between them. Gives the number by which a message names the file."""
        number = next(self._files)
        for at in range(0, len(content), _PIECE):
            self.send("piece", file=number, content=content[at : at + _PIECE])
        return number

    def download(self, name: str, content: bytes) -> None:
        self.send("download", file=self.send_pieces(content), name=name)
