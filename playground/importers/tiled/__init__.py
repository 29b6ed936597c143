"""A template from a room drawn in Tiled: its files, its layers, their meaning, and the room."""
