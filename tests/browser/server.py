"""The server of the browser's tests. A page can ask it to start again, as `App.restart` does."""

from playground.app.shell.component import AppComponent
from playground.app.shell.screen import Screen
from playground.app.shell.slots import Slots
from playground.app.state.connection import Connection
from playground.app.state.store import Store
from playground.app.views import three_d
from playground.cli.commands import main
from playground.recipe.links import from_link
from playground.recipe.model import Recipe

_handle = AppComponent._handle_msg


def _restart(component, link):
    """Only Bokeh's plots are kept. The browser builds the rest again when the markup changes."""
    component._screen.close()
    # A job that is being cancelled may yet send a result, which the new page did not ask for.
    component._screen._connection.send = lambda *_, **__: None
    slots = Slots(**{name: getattr(component, name) for name in vars(Slots())})
    for slot in vars(slots).values():
        slot.clear()
    store, connection = Store(Recipe()), Connection(component, owns_page=True)
    store.start_from(from_link(link))
    component._screen = Screen(store, connection, slots, lambda: None, component._reword)
    # After all that the closed screen has sent.
    component.schedule(lambda: setattr(component, "markup", component.markup + " "))


if __name__ == "__main__":
    AppComponent._handle_msg = lambda component, data: (
        _restart(component, data["link"]) if data["kind"] == "restart" else _handle(component, data)
    )
    # With no graphics card, each of the 3D view's triangles takes time. The notebook's tests and
    # the exported page draw them all.
    assert len(three_d._MESH) == 2
    assert three_d._NEAR_CELLS
    three_d._MESH, three_d._NEAR_CELLS = (65, 129), 112
    main()
