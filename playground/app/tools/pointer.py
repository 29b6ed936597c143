"""What the pointer does on the plots. It is answered from the frame that was last shown."""

from collections.abc import Callable

from playground.app.state.connection import Connection
from playground.app.state.endless import EndlessFrame
from playground.app.state.frame import Frame
from playground.app.state.store import Store
from playground.app.state.view_state import Position
from playground.app.tools.editor import Editor
from playground.app.tools.markers import MarkerTool
from playground.app.views import dungeon, entrances, heightmap
from playground.app.views.endless import flat, scatter


class Pointer:
    def __init__(
        self, store: Store, connection: Connection, shown: Callable[[], Frame | None]
    ) -> None:
        self._store, self._connection, self._shown = store, connection, shown
        self.editor, self.markers = Editor(store, connection), MarkerTool(store)
        self._line_start: Position = (0, 0)
        self._earlier_line: tuple[Position, Position] | None = None

    def hover(self, x: float, y: float) -> None:
        frame, text = self._shown(), ""
        if isinstance(frame, EndlessFrame):
            text = flat.describe(frame, x, y)
        elif frame:
            text = heightmap.describe(frame.world, x, y, frame.view_state.view)
        self._connection.send("readout", text=text)

    def click(self, plot: str, x: float, y: float) -> None:
        frame = self._shown()
        if frame is None:
            return
        if plot == "dungeon":
            self._store.look(room=dungeon.room_at(frame, x, y))
        elif isinstance(frame, EndlessFrame):
            if (seed := scatter.entrance_at(frame, plot, x, y)) is not None:
                self._store.look(entrance=seed, room=None)
        elif frame.analysis:
            self.markers.click(frame, (x, y))
        elif (number := entrances.entrance_at(frame, plot, x, y)) is not None:
            self._store.look(entrance=number, room=None)
        else:
            self._store.look(box=None)

    def edit(self, points: list[Position], first: bool, final: bool) -> None:
        if shown := self._shown():
            self.editor.drag(shown, points, first, final)

    def delete(self, x: float, y: float) -> None:
        if shown := self._shown():
            self.editor.delete(shown, x, y)

    def drag_marker(self, points: list[Position], first: bool, final: bool, repeated: bool) -> None:
        if shown := self._shown():
            self.markers.drag(shown, points, first, final, repeated)

    def profile(self, points: list[Position], first: bool, final: bool) -> None:
        (x, y), (end_x, end_y) = points[0], points[-1]
        if first:
            self._line_start, self._earlier_line = (x, y), self._store.view_state.line
        if self._line_start != (end_x, end_y):
            self._store.look(line=(self._line_start, (end_x, end_y)))
        else:
            # A click clears the line, but an abandoned drag ends here with no last piece.
            self._store.look(line=None if final else self._earlier_line)
