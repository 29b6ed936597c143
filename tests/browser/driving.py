"""Driving the app in Chromium, with the real mouse and keyboard."""

import base64
import io
import os
import re
import shutil
import time
from math import ceil, floor
from urllib.parse import urlsplit

import numpy as np
from PIL import Image

from playground import web
from playground.recipe.links import from_link
from playground.recipe.model import Recipe

CHROMIUM = os.environ.get("PLAYGROUND_CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)

# Only with `is_mobile` does a page that lacks a viewport tag get a desktop's width.
PHONE = {"is_mobile": True, "has_touch": True}

# The default land. In 3D with no graphics card, each frame's work grows with what stands on it.
FEW_OBJECTS = Recipe(forest={"radius": 25}, props=[])

MODEL = "(name) => Bokeh.documents.map((each) => each.get_model_by_name(name)).find(Boolean)"

# A change of layout takes a frame or two to ask for its picture.
AT_REST = """async (plots) => {
    const deadline = performance.now() + 120_000
    const isStill = () => plots.ariaBusy === "false" && !plots.querySelector(".fading")
    for (let calm = 0; calm < 5; calm = isStill() ? calm + 1 : 0) {
        if (performance.now() > deadline) throw new Error("the page never came to rest")
        // Asking for frames while the server works would keep the browser drawing.
        const isBusy = plots.ariaBusy !== "false"
        await new Promise((go) => (isBusy ? setTimeout(go, 20) : requestAnimationFrame(go)))
    }
}"""

# A change of language keeps what was typed, what is unsaved and what the plots hold. This does not.
RESTART = """async ([prefix, link]) => {
    const { Page } = await importShim(`${prefix}shell/page.js`)
    const { end } = Page.prototype
    const ended = new Promise((done) => {
        Page.prototype.end = function () {
            Page.prototype.end = end
            this.end()
            this.entries = this.unsaved = undefined
            for (const each of Bokeh.documents[0].all_models)
                if (each.type === "ColumnDataSource") each.clear()
            sessionStorage.clear()
            history.replaceState(null, "", link)
            done()
        }
    })
    const view = [...Bokeh.index.all_views()].find((each) => each.model_proxy)
    view.model_proxy.send_msg({ kind: "restart", link })
    await ended
}"""


def launch(playwright):
    return playwright.chromium.launch(executable_path=CHROMIUM)


def eventually(condition, page, seconds=45):
    """Wait for a true value, while the page goes on handling its events."""
    deadline, milliseconds = time.monotonic() + seconds, 30
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        page.wait_for_timeout(milliseconds)
        # Asking can cost a screenshot, which would slow the work that it waits for.
        milliseconds = min(1.5 * milliseconds, 250)
    return value


def _decoded(png):
    return np.array(Image.open(io.BytesIO(png)).convert("RGB"))


class App:
    """One page. `faults` collects script errors and any request that would leave the machine."""

    def __init__(self, browser, url, width=1440, height=900, **options):
        self.context = browser.new_context(viewport={"width": width, "height": height}, **options)
        self.page, self.url, self.faults = self.context.new_page(), url, []
        self.mouse, self.keyboard = self.page.mouse, self.page.keyboard
        self._devtools = self.context.new_cdp_session(self.page)
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.route(lambda asked: urlsplit(asked).netloc != urlsplit(url).netloc, self._refuse)

    def _refuse(self, route):
        self.faults.append(route.request.url)
        route.abort()

    def open(self, fragment=""):
        self.page.goto(self.url + fragment)
        return self.settle()

    def restart(self, fragment, width, height):
        """As `open` on a new page, but Bokeh and its plots stay loaded. It needs `server.py`."""
        self.mouse.move(0, 0)
        self.page.set_viewport_size({"width": width, "height": height})
        stores = {"origin": self.url.rstrip("/"), "storageTypes": "cookies,indexeddb,local_storage"}
        self._devtools.send("Storage.clearDataForOrigin", stores)
        self.page.evaluate(RESTART, [web.PREFIX, fragment])
        return self.settle()

    def settle(self):
        """Wait until all that was asked is answered, and the full picture is on screen."""
        self.page.locator(".plots").evaluate(AT_REST)
        return self

    def coarsen(self):
        """Draw the 3D view with fewer pixels. With no graphics card, each of them takes time."""
        self.page.evaluate("window.devicePixelRatio = 0.4")
        return self

    def until(self, condition):
        return eventually(condition, self.page)

    @property
    def recipe(self):
        return from_link(self.page.evaluate("location.hash"))

    def expect_value(self, path, value):
        self.until(lambda: self.recipe.value(path) == value)

    def text(self, name):
        return self.page.locator(f"[data-text={name}]").text_content()

    @property
    def message(self):
        return self.page.locator(".message span").inner_text()

    def field(self, path):
        return self.page.locator(".field-" + path.replace(".", "-"))

    def type(self, path, text):
        box = self.field(path).locator("input:not([type=range])")
        box.fill(text)
        box.press("Enter")
        box.blur()

    def choose(self, path, option):
        self.field(path).get_by_role("combobox").select_option(label=option)

    def press(self, *buttons):
        """Click each in turn, as for a menu and then its item."""
        for button in buttons:
            self.page.get_by_role("button", name=re.compile(rf"\b{button}")).first.click()

    def use_tool(self, name):
        self.press(name)
        self.page.wait_for_selector(f"[data-tool={name.lower()}]")
        self.settle()

    def unfold(self, title):
        self.page.locator("summary").get_by_text(title, exact=True).click()

    def on_slider(self, path, fraction):
        """Where the handle's middle is at this fraction of the way."""
        rail = self.field(path).locator("[type=range]")
        rail.scroll_into_view_if_needed()
        box = rail.bounding_box()
        return box["x"] + 6 + fraction * (box["width"] - 12), box["y"] + box["height"] / 2

    def drag(self, *points, steps=8):
        self.mouse.move(*points[0])
        self.mouse.down()
        for point in points[1:]:
            self.mouse.move(*point, steps=steps)
        self.mouse.up()

    def touch(self, starts, ends, steps=6):
        """A finger from each start to its end, all at once."""
        for step, places in enumerate(np.linspace(starts, ends, steps + 1)):
            fingers = [{"id": n, "x": x, "y": y} for n, (x, y) in enumerate(places.tolist())]
            kind = "touchMove" if step else "touchStart"
            self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        self._devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def plot(self, name):
        return self.page.locator(f"[data-child={name}]")

    def model(self, name, expression):
        return self.page.evaluate(f"(name) => ((model) => {expression})(({MODEL})(name))", name)

    def view(self, plot):
        """Left, top, right and bottom, in the plot's own units."""
        sides = "[model.x_range.start, model.y_range.end, model.x_range.end, model.y_range.start]"
        return self.model(plot, sides)

    def on_plot(self, plot, x, y):
        """Where a position in the plot's units is on the page."""
        left, top, right, bottom = self.view(plot)
        box = self.plot(plot).bounding_box()
        return (
            box["x"] + (x - left) / (right - left) * box["width"],
            box["y"] + (y - top) / (bottom - top) * box["height"],
        )

    def screenshot(self, plot=None):
        """The window, or one plot. Playwright's own takes twice as long, to pack a smaller PNG."""
        area = np.s_[:]
        if plot:
            self.plot(plot).scroll_into_view_if_needed()
            x, y, width, height = self.plot(plot).bounding_box().values()
            area = np.s_[floor(y) : ceil(y + height), floor(x) : ceil(x + width)]
        shot = self._devtools.send("Page.captureScreenshot", {"optimizeForSpeed": True})
        return _decoded(base64.b64decode(shot["data"]))[area].astype(int)

    def pixels_of(self, part):
        return _decoded(part.screenshot()).astype(int)

    def colours_at(self, plot, points):
        left, top, right, bottom = self.view(plot)
        pixels, box = self.screenshot(), self.plot(plot).bounding_box()
        at = (points - np.array([left, top])) / (right - left, bottom - top)
        columns, rows = (at * (box["width"], box["height"]) + (box["x"], box["y"])).astype(int).T
        return pixels[rows, columns]

    @property
    def walker(self):
        """Its x, y and level, once there is one."""
        solid = self.page.locator("canvas.solid[data-walker]")
        return np.array(solid.get_attribute("data-walker").split(",")[:3], float)

    def hold(self, key, until):
        self.keyboard.down(key)
        self.until(until)
        self.keyboard.up(key)

    def at_rest(self):
        """The 3D view's figures, once it has drawn its finest frame."""
        solid = self.settle().page.locator("canvas.solid[data-detail=full]")
        return {name: int(solid.get_attribute(f"data-{name}")) for name in ("triangles", "calls")}

    def upload(self, file, *buttons):
        with self.page.expect_file_chooser() as chooser:
            self.press(*buttons)
        chooser.value.set_files(file)

    def download(self, *buttons):
        with self.page.expect_download() as event:
            self.press(*buttons)
        return event.value.path().read_bytes()
