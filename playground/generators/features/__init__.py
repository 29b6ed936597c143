"""What the user draws, and how the land is made to fit it."""
