"""The meshes: the built-in ones, which are faceted and take their colours from the palette, and the
user's own. Each fills about a unit cube that stands on the origin, with y up and its front toward z.
"""
