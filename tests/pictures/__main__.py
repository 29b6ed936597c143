"""`python -m tests.pictures [WORD ...]` remakes the manual's pictures from the real product.

Given words, it runs only the functions whose names hold one of them.
"""

import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from playground import preset
from playground.recipe.links import to_fragment
from tests.browser.driving import App, launch
from tests.pictures import drag, godot, maps, screens, stages, three_d
from tests.serving import serving


class Studio:
    """Has one page open at a time."""

    def __init__(self, browser, url):
        self._browser, self._url, self._app = browser, url, None

    def page(self, url, *size, **options):
        if self._app:
            self._app.context.close()
        self._app = App(self._browser, url, *size, **options)
        return self._app

    def show(self, recipe="default", *size, place="", **options):
        """The app with a recipe or a preset. `place` is the rest of the link."""
        link = to_fragment(preset(recipe) if isinstance(recipe, str) else recipe)
        return self.page(self._url, *size, **options).open(link + place)


@contextmanager
def open_studio():
    with serving() as url, sync_playwright() as playwright:
        yield Studio(launch(playwright), url)


def chosen(verb, *modules):
    return [
        function
        for module in modules
        for name, function in vars(module).items()
        if name.startswith(verb) and any(word in name for word in sys.argv[1:] or [""])
    ]


if __name__ == "__main__":
    for draw in chosen("draw_", stages, maps, godot):
        draw()
    with open_studio() as studio:
        for photograph in chosen("photograph_", screens, three_d, drag):
            photograph(studio)
