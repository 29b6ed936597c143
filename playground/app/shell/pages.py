"""What a server needs so that the app can be a whole page on it."""

import sys
from functools import cache

import panel as pn
from bokeh.core.templates import FILE

from playground.app import workarounds

# Panel's page has no viewport tag, so a phone would lay it out 980 pixels wide and shrink it.
_TEMPLATE = """{% block postamble %}
<meta name="viewport" content="width=device-width, initial-scale=1">
{% endblock %}"""


def prepare_page() -> None:
    if document := pn.state.curdoc:
        # A restarted server knows nothing of the page, which must be loaded again.
        document.config.update(reconnect_session=False, notify_connection_status=False)
        workarounds.serve_own_stylesheets(document)
        if document.template is FILE:  # Keep a template that the user set.
            document.template = _TEMPLATE
    _speed_up_frames()


@cache
def _speed_up_frames() -> None:
    # By default, each step of sending a frame could wait 5 ms for the drawing thread's GIL.
    sys.setswitchinterval(0.0005)
    workarounds.send_without_delay()
