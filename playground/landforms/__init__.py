"""The kinds of landform. The built-in ones use only what a user's own can."""

# In the order of the app's menus.
from playground.landforms import places, paths, areas  # noqa: I001

__all__ = ["areas", "paths", "places"]
