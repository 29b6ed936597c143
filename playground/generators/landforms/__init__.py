"""Applies landforms: where each one lies, and what it does to the land at any detail."""
