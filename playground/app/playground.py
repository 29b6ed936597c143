"""The app as one object, and the parts of it that a dashboard can use."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any
from weakref import WeakSet

import panel as pn
import param

from playground.app.dashboard.widgets import widgets_for
from playground.app.notebooks import NotebookViewer
from playground.app.shell.component import AppComponent
from playground.app.shell.pages import prepare_page
from playground.app.state.store import Store
from playground.app.workarounds import load_scripts
from playground.core.plugins import on_definition
from playground.recipe.model import Recipe
from playground.recipe.reshaping import Reshape
from playground.world import World, generate

_USUAL_HEIGHT = 720


class Playground(NotebookViewer):
    """The live app. `recipe` and `world` follow its sliders, and setting `recipe` moves them."""

    recipe = param.ClassSelector(class_=Recipe, default=Recipe(), instantiate=False)
    height = param.Integer(
        None, bounds=(300, None), doc="In pixels. Unless it is set, a served app fills its page."
    )

    def __init__(
        self, recipe: Recipe | None = None, *, reshape: Reshape | None = None, **params: Any
    ) -> None:
        self._world = generate(recipe, reshape=reshape)
        self._store = Store(self._world.recipe)
        self._opening: Future[object] | None = None
        self._in_store = self._world.recipe
        self._components: WeakSet[AppComponent] = WeakSet()
        self._plots: Any = None
        super().__init__(recipe=self._world.recipe, **params)
        self.param.watch(self._open, "recipe")
        on_definition(self._refresh)

    @property
    def world(self) -> World:
        world, recipe = self._world, self._store.adopted(self.recipe)
        if world.recipe != recipe:
            self._world = world = World(recipe)
        return world

    def widgets(self, *paths: str) -> pn.Column:
        """Panel widgets for these fields or sections, which move with the recipe and move it."""
        load_scripts()
        return pn.Column(*widgets_for(self, paths))

    def plot(self, name: str | Callable[..., Any] = "picture", **options: Any) -> Any:
        """As `playground.plot`, but a `DynamicMap` that follows the recipe.

        In place of a name it takes your own function from a world to an element.
        """
        # Imported late: HoloViews takes most of a second.
        from playground.app.dashboard.live_plots import LivePlots

        self._plots = self._plots or LivePlots(self)
        return self._plots.add(name, **options)

    def page(self) -> AppComponent:
        """The app as a whole page, which keeps its recipe in the address bar."""
        prepare_page()
        return AppComponent(self._store, self._catch_up, owns_page=True, sizing_mode="stretch_both")

    def servable(self, title: str | None = "Map playground", *args: Any, **options: Any) -> Any:
        """Under `panel serve`, and with no `height`, it is a whole page."""
        document = pn.state.curdoc
        is_page = document and document.session_context and self.height is None
        return (self.page() if is_page else self.__panel__()).servable(title, *args, **options)

    def __panel__(self) -> AppComponent:
        component = AppComponent(self._store, self._catch_up, sizing_mode="stretch_width")
        self._components.add(component)
        self._resize()
        return component

    @param.depends("height", watch=True)  # type: ignore[untyped-decorator]
    def _resize(self) -> None:
        for component in self._components:
            component.height = self.height or _USUAL_HEIGHT

    def _open(self, event: Any) -> None:
        if event.new is not self._in_store:
            self._in_store = event.new
            self._opening = self._store.submit(partial(self._store.open, event.new))

    def _refresh(self) -> None:
        """The store does the same for itself, which makes no step to undo."""
        if (recipe := self.recipe.refreshed()) is not self.recipe:
            self._in_store = recipe
            self.recipe = recipe

    def _catch_up(self) -> None:
        """A recipe that is still on its way to the store is newer than the one that is there."""
        if (self._opening is None or self._opening.done()) and self._store.recipe != self.recipe:
            self._in_store = self._store.recipe
            self.recipe = self._in_store
