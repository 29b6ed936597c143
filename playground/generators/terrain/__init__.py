"""Heightmaps: diamond-square, whole and by tile, and smoothing."""
