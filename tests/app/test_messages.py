"""The browser's typed list of messages is Python's."""

import ast
import inspect
import re
from pathlib import Path

import playground as pg
from playground.app.shell.markup import markup
from playground.app.state.choices import TOOLS
from tests.app.rigs import Rig

APP = Path(pg.__file__).parent / "app"


def listed(interface):
    """Each kind's fields. Those that may be left out end in a question mark."""
    text = (APP.parent / "web/scripts/types/messages.d.ts").read_text("utf-8")
    body = re.search(rf"interface {interface} {{\n(.*?)\n}}", text, re.DOTALL)[1]
    entries = re.findall(r'^  "?([\w-]+)"?: (object|{.*?})', body, re.DOTALL | re.MULTILINE)
    return {kind: set(re.findall(r"(\w+\??):", fields)) for kind, fields in entries}


def test_each_request_has_a_handler_that_takes_its_fields():
    screen = Rig(pg.Recipe()).screen
    assert listed("Requests") == {
        kind: {
            name + "?" * (each.default is not each.empty)
            for name, each in inspect.signature(handler).parameters.items()
        }
        for kind, handler in (screen._handlers | screen._immediate).items()
    }


def test_python_sends_just_the_replies_that_are_listed():
    sent = {
        (node.args[0].value, frozenset(each.arg for each in node.keywords))
        for path in APP.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "send"
    }
    assert sent == {(kind, frozenset(fields)) for kind, fields in listed("Replies").items()}


def test_a_script_listens_to_each_reply():
    scripts = "".join(path.read_text("utf-8") for path in APP.parent.glob("web/scripts/**/*.js"))
    assert set(re.findall(r'inbox\.on\("(.*?)"', scripts)) == listed("Replies").keys()


def test_buttons_and_tools_send_listed_requests():
    requests = listed("Requests")
    assert set(re.findall(r'data-send="(.*?)"', markup("en"))) < requests.keys()
    for tool in TOOLS.keys() - {"pan", "select"}:
        assert requests[tool] == {"points", "first", "final"}
