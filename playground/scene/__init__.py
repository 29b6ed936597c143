"""What stands on a map and what shape it has, for the flat picture, the 3D view and every export.

`kinds` lists the objects, `forms` describes their shapes, `models` turns those into meshes, and
`instances` places and colours them. `scenery` lists what is built in place, such as bridges.
"""
