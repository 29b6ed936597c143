"""The schema of a dungeon's rules."""
