import os

import pytest

from playground.core.progress import QUIET

# Otherwise what a test finds on stderr would depend on the machine's speed.
os.environ[QUIET] = "1"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Files with slow tests go first and the quick ones last, so that the workers end together.

    The browser's files stay in one run between them, so each worker starts one browser and server.
    """
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: 1 if _in_browser(item) else 0 if item.path in slow_files else 2)
    for item in (*filter(_in_browser, items), *_further_cases(items)):
        item.add_marker(pytest.mark.slow)


def _further_cases(items):
    """All but the first case of each exhaustive test."""
    seen = set()
    for item in items:
        if item.get_closest_marker("exhaustive"):
            if item.function in seen:
                yield item
            seen.add(item.function)


def _in_browser(item):
    return item.path.parent.name == "browser"


@pytest.fixture
def own_kinds():
    """The landforms and metrics that a test defines are forgotten after it."""
    from playground.explore.catalogue import METRICS
    from playground.landforms.kinds import KINDS

    tables = [(table, dict(table)) for table in (KINDS, METRICS)]
    yield
    for table, entries in tables:
        table.clear()
        table.update(entries)
