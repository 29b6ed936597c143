import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The quick tests first. In CI they run beside the other Python's browser tests."""
    items.sort(key=lambda item: item.path.parent.name == "browser")
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker(pytest.mark.slow)
