"""The `playground` command. It imports only the subcommand that is run, so --help is quick."""

import io
import sys
import warnings
from importlib.metadata import version
from typing import Annotated

from cyclopts import App, Parameter
from cyclopts.validators import Number

from playground.cli.plugins import Plugins
from playground.cli.process import lasting_objects, prepare_for_one_job, share_one_heap

_SUBCOMMANDS = {
    "export": ("exporting:export", "Write a map for a game engine, or as a web page."),
    "picture": ("pictures:picture", "Save a map as a PNG."),
    "measure": ("exploring:measure", "Print a map's metrics, with their units and meanings."),
    "sweep": (
        "exploring:sweep",
        "Measure many maps, and write a row of CSV for each. The status is 1 if all fail.",
    ),
    "search": (
        "exploring:search",
        "Find the first seeds whose maps meet some rules. The status is 1 if there is none.",
    ),
    "tune": (
        "exploring:tune",
        "Move sliders until a map meets some rules. If it cannot, the closest has the status 1.",
    ),
    "sensitivity": ("exploring:rank_sliders", "Rank the sliders by how much they move a metric."),
    "gallery": ("exploring:gallery", "Draw many maps on one PNG."),
    "chart": ("exploring:chart", "Chart a sweep's CSV on one HTML page."),
}

commands = App(name="playground", version=lambda: version("procgen-playground"))
for name, (function, summary) in _SUBCOMMANDS.items():
    commands.command(f"playground.cli.{function}", name=name, help=summary)


@commands.default
def run(
    recipe: str = "default",
    /,
    *,
    port: Annotated[int | None, Parameter(validator=Number(gte=1, lte=65535))] = None,
    address: str = "127.0.0.1",
    browser: bool = True,
    plugin: Plugins = None,
) -> None:
    """Shape a procedural game map in the browser.

    Parameters
    ----------
    recipe
        A JSON recipe, or the name of a preset.
    port
        The port to listen on. Without it, the first free one from 5006.
    address
        The address to listen on. 0.0.0.0 lets in anyone on your network, with no password.
    browser
        Open the app in the default browser.
    """
    with lasting_objects():
        # Each is imported late, so that --help and a bad recipe are answered at once.
        from playground.cli.options import find_recipe

        start = find_recipe(recipe, plugin)
        from playground.app.warming import warm_up

        share_one_heap()
        when_free = warm_up(start)
        from playground.app.server import serve

    serve(start, address, port, browser, when_free)


def main() -> None:
    # On Windows a file or a pipe would get the code page, which lacks some of our letters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    if _SUBCOMMANDS.keys() & sys.argv[1:2]:
        prepare_for_one_job()
        # The line of our source that warned would mean nothing to the user.
        warnings.formatwarning = lambda message, *_, **__: f"{message}\n"
    try:
        commands()
    except (ValueError, OSError) as error:
        sys.exit(f"playground: {error}")
