"""The flag that loads a user's own landforms and metrics."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

Plugins = Annotated[
    list[Path] | None,
    Parameter(negative=(), help="A Python file with your own landforms or metrics. It is run."),
]
