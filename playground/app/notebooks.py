"""Showing the app in a notebook."""

from typing import Any

import panel as pn

from playground.app import workarounds


class NotebookViewer(pn.viewable.Viewer):  # type: ignore[misc]
    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        workarounds.load_scripts()
        return super()._repr_mimebundle_(include, exclude)
