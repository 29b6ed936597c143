"""Boxes of endless land as files, written a block at a time."""
