"""The algorithms that make a map: plain functions over arrays, with their kernels."""
