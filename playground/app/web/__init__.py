"""What runs in the browser. It is sent as it is written, so nothing needs to be built."""

import base64
import hashlib
import re
from importlib.resources import files

_FOLDER = files(__package__)
_SCRIPTS = {
    file.name: file.read_text("utf-8")
    for file in sorted((_FOLDER / "scripts").iterdir(), key=str)
    if file.name.endswith(".js")
}
# A page cannot map one name twice, and a notebook's page may outlive an upgrade.
_PREFIX = f"playground-{hashlib.sha256(''.join(_SCRIPTS.values()).encode()).hexdigest()[:12]}/"


def _as_url(script: str) -> str:
    """A notebook serves no files, so a module is a data URL, which imports others by name."""
    linked = re.sub(r'(?<= from ")\./', _PREFIX, script)
    return f"data:text/javascript;base64,{base64.b64encode(linked.encode()).decode()}"


MODULES = {_PREFIX + name: _as_url(script) for name, script in _SCRIPTS.items()}
ENTRY = f'export {{ render }} from "{_PREFIX}board.js"'
STYLESHEET = "\n".join(
    (_FOLDER / "styles" / f"{name}.css").read_text("utf-8")
    for name in ("shell", "controls", "board", "dungeon", "play", "explore", "dialogs")
)
