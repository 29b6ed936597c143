import os

import pytest
from playwright.sync_api import sync_playwright

from playground.recipe.links import to_fragment
from playground.recipe.model import Recipe
from tests.browser.driving import CHROMIUM, App, launch
from tests.serving import running


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        reason = "no Chromium on PATH; install it or set PLAYGROUND_CHROMIUM"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="package")
def url(browser):
    with running("-m", "tests.browser.server", "--no-browser") as address:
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


@pytest.fixture(scope="module")
def _spare_pages():
    yield (pages := [])
    for app in pages:
        app.context.close()


@pytest.fixture
def open_map(browser, url, _spare_pages, request):
    """Shows a recipe. The tests of a file share the page, since a restart is quicker than a load.

    A test that changes the page itself, or is about how it loads, takes `new_app`.
    """
    apps, failures = [], request.session.testsfailed

    def show(recipe=None, width=1440, height=900):
        link = to_fragment(recipe or Recipe())
        if _spare_pages:
            apps.append(_spare_pages.pop())
            return apps[-1].restart(link, width, height)
        apps.append(App(browser, url, width, height))
        return apps[-1].open(link)

    yield show
    faults = [fault for app in apps for fault in app.faults]
    if apps and not faults and request.session.testsfailed == failures:
        # A form's complaint about the focused field would be drawn for as long as the page waits.
        apps[-1].page.evaluate("document.activeElement.blur()")
        _spare_pages.append(apps.pop())
    for app in apps:
        app.context.close()
    assert faults == []


@pytest.fixture
def app(open_map):
    return open_map()
