"""The kinds of object that stand on a map."""
