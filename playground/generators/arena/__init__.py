"""Lays out a battlefield: its places, the ways between them, and the features that make those."""
