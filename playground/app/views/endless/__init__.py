"""The three plots and the 3D view, for endless land."""
