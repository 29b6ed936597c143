"""What all else stands on: compiling, threads, caching, random numbers, geometry and files."""
