import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import CHROMIUM, App, launch
from tests.serving import running

# With no graphics card, the 3D view's half a million triangles take seconds a frame. The notebook's
# tests and the exported page draw them all.
WITH_COARSE_MESHES = """
from playground.app.views import three_d
from playground.cli.commands import main
assert len(three_d._MESH) == 2 and three_d._NEAR_MESH
three_d._MESH, three_d._NEAR_MESH = (65, 129), 113
main()"""


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        reason = "no Chromium on PATH; install it or set PLAYGROUND_CHROMIUM"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="package")
def url(browser):
    with running("-c", WITH_COARSE_MESHES, "--no-browser") as address:
        yield address


@pytest.fixture
def new_app(browser, url):
    """Makes pages, and fails the test if any of them had a fault."""
    apps = []

    def make(address=url, **options):
        apps.append(App(browser, address, **options))
        return apps[-1]

    yield make
    for app in apps:
        app.context.close()
    assert [fault for app in apps for fault in app.faults] == []


@pytest.fixture
def app(new_app):
    return new_app().open()
