"""What the targets share: the ground, its layers and the objects, in an engine's axes."""
