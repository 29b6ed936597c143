"""A map as triangles: the ground, the water and all that stands on them."""
