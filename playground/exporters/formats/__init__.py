"""Writers for file formats. They take arrays and meshes, and know nothing of worlds."""
