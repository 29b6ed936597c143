"""The live map's metrics, in the Explore tab."""

from collections.abc import Iterator

from playground.app.state.scene import Layer, Scene
from playground.core.text import tr
from playground.explore.catalogue import METRICS
from playground.explore.galleries import in_brief
from playground.explore.metrics import measure
from playground.world import World


def layers(scene: Scene) -> Iterator[Layer]:
    # Only at rest, since they take as long as several frames.
    if (scene.view_state.tab, scene.view_state.question, scene.draft) == (
        "explore",
        "metrics",
        False,
    ):
        yield Layer("metrics", scene.recipe, lambda: _rows(scene.world), has_draft=False)


def _rows(world: World) -> list[tuple[str, ...]]:
    return [
        (name, in_brief(value), tr(METRICS[name].unit), tr(METRICS[name].description))
        for name, value in measure(world).items()
    ]
