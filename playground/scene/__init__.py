"""What stands on a map and what it looks like, for the flat picture, the 3D view and every export.

`kinds` lists the objects, and `scenery` what is built in place, such as bridges. Each has one of
the `looks`, whose meshes are in `models`. `instances` stands those on the ground, and `dungeons`
builds a floor from them. `materials` makes the ground's textures.
"""
