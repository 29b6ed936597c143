"""The generators that run inside a game."""
