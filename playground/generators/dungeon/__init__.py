"""Dungeons: rooms on a grid, joined by doors."""
