"""What runs in the browser. It is sent as it is written, so nothing needs to be built."""

import base64
import hashlib
import re
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

TEMPLATES = Environment(loader=PackageLoader(__name__), autoescape=True, undefined=StrictUndefined)

_FOLDER = files(__name__)
_SCRIPTS = {
    file.name: file.read_text("utf-8")
    for file in sorted((_FOLDER / "scripts").iterdir(), key=str)
    if file.name.endswith(".js")
}
# A page cannot map one name twice, and a notebook's page may outlive an upgrade.
PREFIX = f"playground-{hashlib.sha256(''.join(_SCRIPTS.values()).encode()).hexdigest()[:12]}/"
_IMPORT = re.compile(r'(?<= from ")\./([\w.]+\.js)(?="$)', re.MULTILINE)


def import_map(entry: str) -> dict[str, dict[str, str]]:
    """A script and all that it imports. Each is a data URL, since no files are served."""
    urls, waiting = {}, [entry]
    while waiting:
        if PREFIX + (name := waiting.pop()) not in urls:
            linked = _IMPORT.sub(rf"{PREFIX}\1", _SCRIPTS[name]).encode()
            urls[PREFIX + name] = f"data:text/javascript;base64,{base64.b64encode(linked).decode()}"
            waiting += _IMPORT.findall(_SCRIPTS[name])
    return {"imports": urls}


def stylesheet(*names: str) -> str:
    return "\n".join((_FOLDER / "styles" / f"{name}.css").read_text("utf-8") for name in names)
