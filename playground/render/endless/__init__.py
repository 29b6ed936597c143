"""Endless land in pictures and in 3D."""
