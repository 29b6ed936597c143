"""Several pages on one server."""

import asyncio

import pytest

import playground as pg
from playground.recipe.links import to_fragment
from tests.clients import Client
from tests.serving import watched

pytestmark = pytest.mark.slow

SMALL = pg.Recipe(layout={"columns": 6, "rows": 6}, terrain={"tile_size": 16})
LARGE = pg.Recipe(
    layout={"columns": 128, "rows": 128}, terrain={"tile_size": 32}, forest={"radius": 4.5}
)


async def eventually(condition):
    async with asyncio.timeout(90):
        while not condition():
            await asyncio.sleep(0.5)


async def visit(url, ask):
    clients = [await Client().open(url) for _ in range(3)]
    for seed, client in enumerate(clients):
        client.send("link", link=to_fragment(SMALL), first=False)
        await client.set("seed", seed)
    await asyncio.gather(
        *(
            client.drag(
                "terrain.roughness", 0.4, lambda along, top=number: round(0.3 + along * top / 10, 2)
            )
            for number, client in enumerate(clients)
        )
    )
    assert [client.recipe for client in clients] == [
        SMALL.with_changes({"seed": seed, "terrain.roughness": roughness})
        for seed, roughness in enumerate((0.3, 0.4, 0.5))
    ]

    builder, searcher, other = clients
    builder.messages.clear()
    builder.send("link", link=to_fragment(LARGE), first=False)
    searcher.send(
        "ask",
        question="search",
        form={"rules": ["terrain.highest < -999"], "count": 1, "budget": 10**6},
    )
    await eventually(lambda: "progress" in builder.messages)
    await other.set("seed", 77)
    assert other.recipe.seed == 77
    assert not builder.is_at_rest, "the other page was answered meanwhile"

    assert ask()["pages"] == 3
    for client in clients:
        client.close()
    await eventually(lambda: (state := ask())["busy"] == state["pages"] == 0)


@pytest.mark.both_panels
def test_pages_keep_their_own_state_and_leave_no_work_or_references_behind():
    with watched() as (url, ask):
        asyncio.run(visit(url, ask))
