"""Many pages at once, one heavy page, and a hundred that come and go."""

import asyncio
import statistics
import time

from playground.core.cache import BUDGET
from playground.recipe.links import to_fragment
from tests.app.test_many_pages import LARGE, eventually
from tests.benchmarks.timing import row, times_row
from tests.clients import Client
from tests.serving import watched

SLIDER = "terrain.roughness"
LARGEST = LARGE.with_changes({"layout.columns": 256, "layout.rows": 256})


async def redraw(client, values):
    """The median time to the full picture of a new value."""
    return statistics.median([await client.set(SLIDER, value) for value in values])


async def crowd(url, lone):
    clients = [await Client().open(url) for _ in range(10)]
    slowest = []
    for turn in range(5):
        for number, client in enumerate(clients):
            await client.set("seed", 100 + 10 * turn + number)
        drags = (
            client.drag(SLIDER, 3, lambda along: round(0.2 + 0.6 * along, 2)) for client in clients
        )
        slowest.append(max(await asyncio.gather(*drags)))
    times_row(
        "Last frame of the slowest of ten dragging",
        statistics.median(slowest),
        "8 lone redraws",
        8 * lone,
        "1×",
    )
    for client in clients:
        client.close()


async def beside_heavy_work(url, ask, other, lone):
    for turn, (name, kind, content) in enumerate(
        (
            ("the largest map", "link", {"link": to_fragment(LARGEST), "first": False}),
            (
                "a long search",
                "ask",
                {
                    "question": "search",
                    "form": {"rules": ["players.fairness > 1"], "count": 1, "budget": 10**6},
                },
            ),
        )
    ):
        heavy = await Client().open(url)
        heavy.send(kind, **content)
        await asyncio.sleep(1)
        times_row(
            f"A redraw beside {name}",
            await redraw(other, [0.105 + turn / 10 + step / 100 for step in range(9)]),
            "alone",
            lone,
        )
        heavy.close()
        start = time.perf_counter()
        await eventually(lambda: ask()["busy"] == 0)
        print(
            f"| Its work ends after its page closes | {time.perf_counter() - start:.1f} s | | | | |"
        )


async def comings_and_goings(url, ask):
    (await Client().open(url)).close()
    before = ask()["megabytes"]
    for seed in range(100):
        client = await Client().open(url)
        await client.set("seed", 1000 + seed)
        client.close()
    await eventually(lambda: ask()["pages"] == 0)
    grown, allowed = ask()["megabytes"] - before, BUDGET / 2**20 + 100
    row(
        "Memory after 100 pages, none still referenced",
        f"+{grown:,.0f} MB",
        "the cache and 100 MB",
        f"{allowed:,.0f} MB",
        allowed / grown,
        "1×",
    )


async def together(url, ask):
    first = await Client().open(url)
    lone = await redraw(first, [0.3 + step / 100 for step in range(15)])
    await crowd(url, lone)
    await beside_heavy_work(url, ask, first, lone)


def run():
    for job in (together, comings_and_goings):
        with watched() as (url, ask):
            asyncio.run(job(url, ask))
