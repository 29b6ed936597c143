"""The generators, wired together. `pipeline.py` shows their order."""
