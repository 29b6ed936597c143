"""Rules such as `slope >= 25`, and the fields and units that they name."""
