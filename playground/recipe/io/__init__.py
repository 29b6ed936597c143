"""Reading recipe files, of today's format and of older ones."""
