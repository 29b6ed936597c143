"""A map as a 3D level: the ground's mesh, the navigation mesh, and the glTF scene."""
