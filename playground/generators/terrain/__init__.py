"""Terrain: heightmaps, erosion, water, climate, biomes and ground cover."""
