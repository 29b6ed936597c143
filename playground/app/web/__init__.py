"""What runs in the browser."""

from importlib.resources import files

SCRIPTS = (
    *("line.js", "controls.js", "sidebar.js", "toolbar.js", "page.js", "widgets.js", "presets.js"),
    *("unsaved.js", "kept.js", "files.js", "importing.js", "layers.js", "report.js"),
    *("explore.js", "wall.js"),
    *("camera.js", "pointer.js", "tools.js", "shaders.js", "orbit.js", "scene3d.js", "board.js"),
)
STYLES = ("shell.css", "controls.css", "board.css", "play.css", "explore.css", "dialogs.css")


def read(*names: str) -> str:
    """Panel takes one module for a component, so its scripts are joined and share their names."""
    return "\n".join((files(__package__) / name).read_text("utf-8") for name in names)


def markup() -> str:
    sidebar = '<aside class="sidebar" aria-label="Parameters"></aside>'
    cards = read("board.html", "play.html", "explore.html")
    return (
        f'{read("toolbar.html")}{sidebar}<main class="plots">{cards}</main>{read("dialogs.html")}'
    )
