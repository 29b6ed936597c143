"""Elevation files, and the recipe that makes one the land."""
