"""What the pointer does on the plots. It is answered from the scene that was last shown."""

from playground.app import dungeon_view, entrances, heightmap_view
from playground.app.board import Board
from playground.app.editor import Editor
from playground.app.focus import Position
from playground.app.markers import MarkerTool
from playground.app.painter import Painter
from playground.app.store import Store


class Pointer:
    def __init__(self, store: Store, board: Board, painter: Painter) -> None:
        self._store, self._board, self._painter = store, board, painter
        self.editor, self.markers = Editor(store), MarkerTool(store)
        self._line_start: Position = (0, 0)

    def hover(self, x: float, y: float) -> None:
        scene = self._painter.shown
        self._board.send(
            "readout", text=heightmap_view.describe(scene.world, x, y) if scene else ""
        )

    def click(self, plot: str, x: float, y: float) -> None:
        scene = self._painter.shown
        if scene is None:
            return
        if plot == "dungeon":
            self._store.look(room=dungeon_view.room_at(scene, x, y))
        elif scene.analysis:
            self.markers.click(scene, (x, y))
        elif (number := entrances.entrance_at(scene, plot, x, y)) is not None:
            self._store.look(entrance=number, room=None)
        else:
            self._store.look(box=None)

    def edit(self, points: list[Position], first: bool, final: bool) -> None:
        if self._painter.shown:
            self.editor.drag(self._painter.shown, points, first, final)

    def drag_marker(self, points: list[Position], first: bool, final: bool, repeated: bool) -> None:
        if self._painter.shown:
            self.markers.drag(self._painter.shown, points, first, final, repeated)

    def profile(self, points: list[Position], first: bool, final: bool) -> None:
        (x, y), (end_x, end_y) = points[0], points[-1]
        if first:
            self._line_start = x, y
        is_a_line = self._line_start != (end_x, end_y)
        self._store.look(line=(self._line_start, (end_x, end_y)) if is_a_line else None)
