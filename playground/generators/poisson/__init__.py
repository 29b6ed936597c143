"""Poisson-disk sampling: random points that keep their distance."""
