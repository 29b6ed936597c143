"""Procedural game maps: a recipe goes in, a world comes out."""

from lazy_loader import attach_stub

# A script pays only for what it uses. `__init__.pyi` lists the public names.
_imported, __dir__, __all__ = attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    """Installed plug-ins load with the first public name, whatever any recipe says."""
    found = _imported(name)
    from playground.core.plugins import load_installed

    load_installed()
    return found
