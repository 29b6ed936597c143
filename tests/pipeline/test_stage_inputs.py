"""A stage that reads more of the recipe than it declares would go stale in the cache."""

from pathlib import Path

import pytest

import playground as pg
from playground.core.stages import Stage, stage
from playground.pipeline.land import LandStages
from playground.pipeline.methods import METHODS
from playground.recipe.parameters import Section
from playground.recipe.rules.fields import FIELDS
from tests.changes import ART, DRAWN
from tests.stages import stages_of

EVERY_SECTION = pg.Recipe.load(Path(__file__).parents[1] / "recipes/version-2/every-section.json")
SMALL = pg.Recipe(
    layout={"columns": 12, "rows": 9},
    terrain={"tile_size": 32},
    heightmap=pg.import_heightmap(pg.diamond_square(65, seed=3)).heightmap,
    skirmish={"matches": 2},
)
BY_EVERY_FIELD = [
    {"name": f"by {name}", "where": [f"{name} > 0.5"], "value": 1, "blocks_sight": True, "most": 5}
    for name in FIELDS
    if name != "biome"
]
RELATED = [
    {"name": "ore", "value": 2, "spacing": 90, "where": ["slope > 5"]},
    {"name": "wood", "where": ["to_sea < 3"], "faces": "road", "blocks_sight": True},
    {"name": "gate", "most": 1, "prefer": "highest prominence", "is_entrance": True},
    {"name": "hut", "per_start": 1, "value": 1, "has_path": True, "levels_ground": True},
    {"name": "camp", "most": 5, "where": ["to.hut < 99", "to_entrance > 20"]},
]
RECIPES = {
    "every section": EVERY_SECTION.with_changes({"skirmish.matches": 2}),
    "every field": SMALL.with_changes({"props": BY_EVERY_FIELD, "erosion.strata": 0.5}),
    "hexes": SMALL.with_changes({"layout.grid": "hex", "layout.wrap": True, "climate.span": 60}),
    "landforms": SMALL.with_changes(
        {
            "landforms": [
                {"kind": "volcano", "count": 2, "radius": 90, "where": ["temperature > 0"]},
                {"kind": "canyon"},
                {"kind": "dunes", "where": ["landforms.volcano < 0.5", "slope < 9"]},
            ],
            "props.0.where": ["landforms.dunes > 0"],
        }
    ),
    "on tiles": SMALL.with_changes(
        {
            "layout.pattern": "plates",
            "layout.continents": 1,
            "layout.by_tile": True,
            "props": RELATED,
        }
    ),
    "relations": SMALL.with_changes({"props": RELATED}),
    "symmetric teams": SMALL.with_changes(
        {"layout.symmetry": "rotational", "players": {"count": 4, "teams": 2}}
    ),
    "three copies": SMALL.with_changes({"layout.symmetry": "rotational-3", "players.count": 3}),
    "arena": pg.preset("ladder").with_changes({"terrain.tile_size": 32, "skirmish.matches": 2}),
    "art": SMALL.with_changes(
        {
            "art": {"house": ART["model"], "textures": {"grass": ART["texture"]}},
            "biomes.11.texture": ART["texture"],
            "props.0.model": ART["model"],
            "species": DRAWN["species"],
        }
    ),
    **{
        f"{method}, from {base}": SMALL.with_changes(
            {"terrain.method": method, "terrain.base_size": base, "players.search": "estimate"}
        )
        for method in METHODS
        for base in (16, 64)
    },
}


def sections_in(value, path=""):
    if isinstance(value, Section):
        yield path, value
    if isinstance(value, Section | tuple):
        for name, part in vars(value).items() if isinstance(value, Section) else enumerate(value):
            yield from sections_in(part, f"{path}{name}.")


class Recorder:
    """Notes each value of one recipe that is read, by a stage or by the stages that it reads."""

    def __init__(self, recipe, monkeypatch):
        self.paths = {id(section): path for path, section in sections_in(recipe)}
        self.open, self.results = [set()], {}
        values_but = Section.values_but

        def read(section, name):
            values = object.__getattribute__(section, "__dict__")
            self.note(section, values if name in ("__dict__", "_hash") else {name} & values.keys())
            return object.__getattribute__(section, name)

        def read_but(section, *names):
            self.note(section, type(section).model_fields.keys() - names)
            return self.reads_of(lambda: values_but(section, *names))[0]

        monkeypatch.setattr(Section, "__getattribute__", read)
        monkeypatch.setattr(Section, "memo", property(lambda _: {}))
        monkeypatch.setattr(Section, "values_but", read_but)
        monkeypatch.setattr(Stage, "__get__", lambda each, part, _: self.result(each, part))

    def note(self, section, names):
        if (path := self.paths.get(id(section))) is not None:
            values = object.__getattribute__(section, "__dict__")
            self.open[-1] |= {path + n for n in names if not isinstance(values[n], Section)}

    def reads_of(self, function):
        self.open.append(set())
        return function(), self.open.pop()

    def result(self, each, part):
        if part is None:
            return each
        if each not in self.results:
            self.results[each] = self.reads_of(lambda: each._compute(part))
        result, reads = self.results[each]
        self.open[-1] |= reads
        return result

    def undeclared(self, part, name):
        each = getattr(type(part), name)
        _, reads = self.reads_of(lambda: getattr(part, name))
        # A key covers what was read to make it, and all of any section that it holds.
        _, declared = self.reads_of(lambda: list(sections_in(each.key(part.recipe))))
        return reads - declared


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", RECIPES)
def test_each_stage_reads_only_what_it_declares(name, monkeypatch):
    # Recipes share their default sections, and the recorder knows a section by its identity.
    world = pg.generate(RECIPES[name].model_copy(deep=True))
    recorder = Recorder(world.pinned(), monkeypatch)
    with pg.limit_threads(1):  # The recorder keeps one stack of stages.
        undeclared = {label: recorder.undeclared(*each) for label, each in stages_of(world).items()}
    assert len(undeclared) > 70
    assert {label: paths for label, paths in undeclared.items() if paths} == {}


def test_the_recorder_finds_what_a_stage_or_an_earlier_one_reads(monkeypatch):
    def careless(land):
        return land.layout.tiles, land.recipe.water.sea_level, land.recipe.biomes[1].speed

    monkeypatch.setattr(LandStages, "soil", stage("layout", "painting")(careless))
    world = pg.generate(SMALL)
    found = Recorder(world.pinned(), monkeypatch).undeclared(world.pipeline.land, "soil")
    assert found == {"seed", "water.sea_level", "biomes", "biomes.1.speed"}
