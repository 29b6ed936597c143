"""What stands on the map."""
