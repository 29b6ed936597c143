"""The meshes: the built-in ones, which are faceted and coloured by the palette, and the user's.

Each fills about a unit cube that stands on the origin, with y up and its front toward z.
"""
