"""Names for towns, rivers, ranges, seas and lakes."""
