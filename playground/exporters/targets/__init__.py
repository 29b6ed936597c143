"""What each engine is given."""
