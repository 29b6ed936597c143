"""Shared basics: compiling, threads, caching, random numbers, geometry and files."""
