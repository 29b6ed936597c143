"""Reading the files that users bring: elevation, Tiled maps and pictures as masks."""
