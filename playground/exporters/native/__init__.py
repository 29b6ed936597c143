"""Endless land for a game to run: its own kernels, built for each platform, and their bindings."""
