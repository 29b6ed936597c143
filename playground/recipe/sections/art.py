"""The user's own art, other than that of props, biomes and species, which hold their own."""

from collections.abc import Iterator
from typing import Any

from playground.recipe.parameters import AnyRecipe, Section, metres, parameter
from playground.recipe.sections.embedded import (
    EmbeddedModel,
    EmbeddedTexture,
    model_parameter,
    texture_parameter,
)
from playground.recipe.sections.places import has_dungeons


def _cover(title: str) -> Any:
    return texture_parameter(title, "A picture that is tiled over this ground, in its own colours.")


def _block(title: str) -> Any:
    return model_parameter(title, "It is stretched to fill a tile.")


def _thing(title: str) -> Any:
    return model_parameter(title, "It stands on a tile, and keeps its proportions.")


class Textures(Section):
    sand: EmbeddedTexture = _cover("Sand")
    grass: EmbeddedTexture = _cover("Grass")
    dry_grass: EmbeddedTexture = _cover("Dry grass")
    rock: EmbeddedTexture = _cover("Rock")
    snow: EmbeddedTexture = _cover("Snow")
    size: float = metres(
        4.0,
        "Texture size",
        "How wide each of your pictures is on the ground, those of biomes too.",
        (0.5, 32),
        0.5,
        scales_as="object",
        when=lambda recipe: any(textures_of(recipe)),
    )


class Pieces(Section):
    floor: EmbeddedModel = _block("Floor")
    wall: EmbeddedModel = _block("Wall")
    ceiling: EmbeddedModel = _block("Ceiling")
    obstacle: EmbeddedModel = _block("Obstacle")
    door: EmbeddedModel = _block("Door")
    lock: EmbeddedModel = _block("Locked door")
    secret: EmbeddedModel = _block("Secret door")
    stairs_down: EmbeddedModel = _block("Stairs down")
    stairs_up: EmbeddedModel = _block("Stairs up")
    torch: EmbeddedModel = _thing("Torch")
    key: EmbeddedModel = _thing("Key")
    enemy: EmbeddedModel = _thing("Enemy")
    boss: EmbeddedModel = _thing("Boss")
    loot: EmbeddedModel = _thing("Loot")
    mark: EmbeddedModel = _thing("Mark")


class Art(Section):
    house: EmbeddedModel = model_parameter(
        "House", "It is scaled to fit each house's plot, with its front to the street."
    )
    textures: Textures = parameter(Textures(), "Ground textures", "Your pictures for the covers.")
    pieces: Pieces = parameter(
        Pieces(), "Dungeon pieces", "Your models for dungeons in 3D.", when=has_dungeons
    )


def textures_of(recipe: AnyRecipe) -> tuple[str, ...]:
    """Each cover's and then each biome's. Most are empty."""
    return *recipe.art.textures.values_but("size"), *(each.texture for each in recipe.biomes)


def art_in(recipe: AnyRecipe) -> Iterator[tuple[str, str]]:
    """The path and text of each model and texture that it has."""
    art = recipe.art
    places = [("art", art, "house")]
    for name, section in (("textures", art.textures), ("pieces", art.pieces)):
        places += [(f"art.{name}", section, each) for each in vars(section) if each != "size"]
    for name, field in (("props", "model"), ("species", "model"), ("biomes", "texture")):
        places += [(f"{name}.{at}", item, field) for at, item in enumerate(getattr(recipe, name))]
    for path, holder, field in places:
        if text := getattr(holder, field):
            yield f"{path}.{field}", text
