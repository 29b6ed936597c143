"""Writers for file formats, which know nothing of worlds."""
