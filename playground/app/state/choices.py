"""What the app's buttons choose among, by name. The page is built from these tables."""

from playground.core.text import marked
from playground.recipe.sections.features import FEATURE_KINDS
from playground.recipe.sections.land import TILE_TYPES
from playground.render.overlays import OVERLAYS
from playground.render.styles import TILE_COLOURS
from playground.scene.kinds import TREES

TABS = {
    "map": (marked("Map"), marked("Shape the map")),
    "analyse": (marked("Analyse"), marked("See how it plays")),
    "explore": (marked("Explore"), marked("Survey and search many maps")),
}
"""Each with its tooltip."""

TOOLS = {
    "pan": marked("Pan"),
    "select": marked("Select"),
    "paint": marked("Paint"),
    "edit": marked("Edit"),
    "profile": marked("Profile"),
}

PAINTS: dict[str, tuple[str, str | None]] = {
    **{name: (name, colour) for name, colour in zip(TILE_TYPES, TILE_COLOURS, strict=True)},
    "erase": (marked("eraser"), None),
    "forest": (marked("forest"), TREES.colour),
    "clearing": (marked("clearing"), None),
}
"""Each with its swatch."""

SCULPTS = marked("raise"), marked("lower"), marked("smooth"), marked("flatten")
"""The paints that change heights."""

EDITS = {
    "move": (
        marked("Move"),
        marked("Drag a shape, one of its points, or a middle to add a point."),
    ),
    "draw": (marked("Draw"), marked("Click each point, and then Finish.")),
    "delete": (marked("Delete"), marked("Click a point, or the whole shape.")),
    "rename": (marked("Rename"), marked("Click a name. A blank one brings back the invented one.")),
}
"""Each with its hint."""

DRAWN = {"town": marked("town"), **{name: kind.label for name, kind in FEATURE_KINDS.items()}}
"""What can be drawn, besides landforms."""

ANALYSES = {name: overlay.label for name, overlay in OVERLAYS.items()} | {"watch": marked("Watch")}
"""Each but the last is drawn on the map. The browser plays a match over it."""

QUESTIONS = {
    "gallery": marked("Gallery"),
    "sweep": marked("Sweep"),
    "search": marked("Search"),
    "tune": marked("Tune"),
    "sensitivity": marked("Sensitivity"),
    "metrics": marked("Metrics"),
    "favourites": marked("Favourites"),
}
