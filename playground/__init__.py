"""Procedural game maps: a recipe goes in, a world comes out."""

from lazy_loader import attach_stub

# A script pays only for what it uses. `__init__.pyi` lists the public names.
__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
