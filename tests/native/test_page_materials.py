"""The page of endless land weighs the ground's materials as Python does."""

import json

import numpy as np

import playground as pg
from playground.exporters.native.building import KIT
from playground.generators.terrain.soil import SHADES, soil_shades
from playground.render.own_textures import material_weights
from playground.scene.materials import biome_table, weight_maps
from tests.exporters.own_art import with_own_art
from tests.exporters.readers import program, run

IN_NODE = """
import { Surroundings } from "./surroundings.mjs"
const [given, { colours, splat, biomes, side }] = JSON.parse(process.argv[1])
const [bytes, surroundings] = [(list) => Uint8Array.from(list), new Surroundings(null, given)]
const region = { colours: bytes(colours), splat: bytes(splat), biomes: bytes(biomes), side }
console.log(JSON.stringify([...surroundings.mapsOf(region).array]))
"""


def test_bare_green_and_pictured_biomes_get_python_s_weights():
    pictured = {"name": "own", "texture": with_own_art().biomes[0].texture, "opacity": 0.7}
    plain = [
        {"name": name, "colour": name, "dry_colour": name, "opacity": opacity}
        for name, opacity in (("green", 1), ("tan", 1), ("brown", 0.3))
    ]
    recipe, random, side = pg.Recipe(biomes=[*plain, pictured]), np.random.default_rng(0), 17
    biomes = random.integers(-1, 4, (side, side))
    colours = random.integers(256, size=(side, side, 4))
    splat = random.multinomial(255, random.dirichlet([0.5] * 5, (side, side)))
    region = {"colours": colours, "splat": splat, "biomes": biomes}
    given = [
        {"biomeTable": biome_table(recipe), "weightMaps": weight_maps(recipe)},
        {name: each.ravel().tolist() for name, each in region.items()} | {"side": side},
    ]
    node = program("node"), "--input-type=module", "-e", IN_NODE, json.dumps(given)
    maps = np.reshape(json.loads(run(KIT / "page", *node)), (-1, side - 1, side - 1, 3))
    found = np.moveaxis(maps[3:], 3, 1).reshape(-1, side - 1, side - 1)

    soil = soil_shades(recipe.biomes).reshape(-1, SHADES)[biomes + 1, 0]
    own = [(recipe.biomes[3], np.float32(biomes == 3))]
    wanted = material_weights(np.moveaxis(splat, 2, 0) / 255, soil, colours[..., 3] / 255, own)
    np.testing.assert_allclose(found[:7], 255 * np.array(wanted)[:, :-1, :-1], atol=2)
    assert not found[7:].any()
