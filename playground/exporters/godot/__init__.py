"""What the Godot scene of a map and the add-on for endless land are made of."""
