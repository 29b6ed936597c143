"""What runs in the browser. It is sent as it is written, so nothing needs to be built."""

import base64
import hashlib
import json
import posixpath
import re
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

TEMPLATES = Environment(loader=PackageLoader(__name__), autoescape=True, undefined=StrictUndefined)

_FOLDER = Path(__file__).parent
_SCRIPTS = {
    file.relative_to(_FOLDER / "scripts").as_posix(): file.read_text("utf-8")
    for file in sorted(_FOLDER.glob("scripts/**/*.js"))
} | {
    # Godot takes the same shaders, so they are plain files, and here each becomes a module.
    f"../shaders/{file.name}": f"export default {json.dumps(file.read_text('utf-8'))}"
    for file in sorted(_FOLDER.glob("shaders/*.glsl"))
}
# A page cannot map one name twice, and a notebook's page may outlive an upgrade.
PREFIX = f"playground-{hashlib.sha256(repr(_SCRIPTS).encode()).hexdigest()[:12]}/"
_RELATIVE_IMPORT = re.compile(r'(?<= from ")\.[\w./]+\.(?:js|glsl)(?="$)', re.MULTILINE)


def import_map(entry: str) -> dict[str, dict[str, str]]:
    """A script and all that it imports. Each is a data URL, since no files are served."""
    urls, waiting = {}, [entry]
    while waiting:
        if PREFIX + (name := waiting.pop()) not in urls:
            source, imports = _linked(name)
            encoded = base64.b64encode(source.encode()).decode()
            urls[PREFIX + name] = f"data:text/javascript;base64,{encoded}"
            waiting += imports
    return {"imports": urls}


def _linked(name: str) -> tuple[str, list[str]]:
    """A script's source and its imports. A data URL has no folder, so none may stay relative."""
    source, folder = _SCRIPTS[name], posixpath.dirname(name)
    imports = {
        path: posixpath.normpath(posixpath.join(folder, path))
        for path in _RELATIVE_IMPORT.findall(source)
    }
    return _RELATIVE_IMPORT.sub(lambda path: PREFIX + imports[path[0]], source), [*imports.values()]


def stylesheet(*names: str) -> str:
    return "\n".join((_FOLDER / "styles" / f"{name}.css").read_text("utf-8") for name in names)
