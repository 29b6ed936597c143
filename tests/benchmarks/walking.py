"""The 3D view without a graphics card: from the air beside the last release, and on foot."""

import statistics

from playwright.sync_api import sync_playwright

import playground as pg
from playground.recipe.links import to_fragment
from tests.benchmarks.dragging import serving_from
from tests.benchmarks.gestures import on_three_maps, rates_row, slide_after, wait_for_rest, watched
from tests.benchmarks.mouse import launch
from tests.benchmarks.released import RELEASE, TODAY, released
from tests.benchmarks.timing import times_row

# Reading a pixel waits for the frame to be drawn.
ORBIT = """async canvas => {
    const [gl, times] = [canvas.getContext("webgl2"), []]
    for (let frame = 0; frame < 12; frame++) {
        const start = performance.now()
        canvas.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }))
        await new Promise(requestAnimationFrame)
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4))
        times.push((performance.now() - start) / 1e3)
    }
    return times
}"""
FRAMES = """canvas => new Promise(resolve => {
    const [start, seen] = [performance.now(), []]
    const note = () => {
        seen.push([canvas.dataset.triangles, canvas.dataset.calls].map(Number))
        if (performance.now() - start < 4000) requestAnimationFrame(note)
        else resolve(seen)
    }
    note()
})"""


def from_the_air(browser, url, zooms):
    with watched(browser, url) as app:
        app.press("3D")
        wait_for_rest(app)
        app.mouse.move(700, 400)
        for _ in range(zooms):
            app.mouse.wheel(0, -200)
        app.page.wait_for_timeout(2000)
        wait_for_rest(app)
        return statistics.median(app.page.locator("canvas.solid").evaluate(ORBIT))


def on_foot(browser, url, name):
    x, y = pg.generate(recipe := pg.preset(name)).houses[0] + 6
    with watched(browser, url, f"{to_fragment(recipe)}&foot={x},{y},0,0") as app:
        resting = app.at_rest()
        for key in ("w", "ArrowLeft"):
            app.keyboard.down(key)
        app.page.wait_for_timeout(3000)
        frames = app.page.locator("canvas.solid").evaluate(FRAMES)
    triangles, calls = map(max, zip(*frames, strict=True))
    moving = f"{len(frames) / 4:.1f}/s, {triangles:,} triangles, {calls} calls"
    still = f"{resting['triangles']:,} triangles, {resting['calls']} calls"
    print(f"| On foot in `{name}` | {moving} | At rest | {still} | | 24/s |")


def run():
    with sync_playwright() as playwright:
        browser, figures = launch(playwright), []
        for folder in (released(), TODAY):
            with serving_from(folder, "playground", "--no-browser") as url:
                orbits = [from_the_air(browser, url, zooms) for zooms in (0, 4)]
                with watched(browser, url) as app:
                    figures.append((*orbits, slide_after(app, "3D")))
                if folder == TODAY:
                    for name in ("default", "open-world"):
                        on_foot(browser, url, name)
                    underfoot = on_three_maps(browser, url, slide_after, "3D", "On foot")
    (old_whole, old_zoomed, old_drag), (whole, zoomed, drag) = figures
    times_row("A frame of the whole map in 3D", whole, RELEASE, old_whole, "1×")
    times_row("The same, zoomed in four times", zoomed, RELEASE, old_zoomed, "1×")
    rates_row("Dragging Roughness in 3D", drag.rate, RELEASE, old_drag.rate, "1×")
    times_row(
        "From its release to the finished view", drag.finished, RELEASE, old_drag.finished, "1×"
    )
    rates_row("Dragging Roughness on foot", underfoot.rate, "From the air", drag.rate, "")
