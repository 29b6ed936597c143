"""A world as files for other programs."""
