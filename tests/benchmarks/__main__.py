"""`python -m tests.benchmarks [NAME ...]` prints the table in docs/speed.md."""

import importlib
import sys

if __name__ == "__main__":
    print("| Job | Ours | Peer | Theirs | Speed ratio | Target |\n|---|---|---|---|---|---|")
    for name in sys.argv[1:] or (
        "library",
        "commands",
        "generators",
        "dungeons",
        "land",
        "biomes",
        "features",
        "landforms",
        "arenas",
        "planets",
        "endless",
        "native",
        "weathering",
        "importing",
        "exporting",
        "tactics",
        "playing",
        "exploring",
        "tuning",
        "starting",
        "live",
        "dragging",
        "walking",
        "load",
    ):
        importlib.import_module(f"tests.benchmarks.{name}").run()
