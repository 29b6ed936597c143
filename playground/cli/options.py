"""What commands share: a recipe from a file or a preset, and a flag for each field."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter as Flag

from playground.cli import heightmaps
from playground.cli.plugins import Plugins
from playground.cli.seeds import read_seed
from playground.core.plugins import load_file, load_installed
from playground.importers.masks import embed_mask
from playground.recipe.io.files import RECIPE_NAME
from playground.recipe.io.reading import read_value
from playground.recipe.model import Recipe, parameters
from playground.recipe.parameters import Parameter
from playground.recipe.presets.catalogue import PRESETS, preset

Switch = Annotated[bool, Flag(negative=())]
Several = Annotated[list[str] | None, Flag(negative=(), consume_multiple=True, json_list=False)]
Overwrite = Annotated[Switch, Flag(help="Replace a file that is already there.")]
_RecipeName = Annotated[str, Flag(help="A JSON recipe, or the name of a preset.")]
_FILES = {
    "heightmap.data": "An elevation file, or the folder or zip of an export, to use as the land.",
    "forest.mask": "A picture file in place of the natural woods.",
}


def find_recipe(name: str, plugins: list[Path] | None = None) -> Recipe:
    """The plug-ins load first, since it may name their landforms."""
    load_installed()
    for path in plugins or ():
        load_file(path)
    if Path(name).is_file() or (name not in PRESETS and (Path(name) / RECIPE_NAME).is_file()):
        return Recipe.load(name)
    if name not in PRESETS:
        raise ValueError(f"{name} is neither a file nor a preset ({', '.join(PRESETS)}).")
    return preset(name)


def with_recipe(command: Callable[..., None]) -> Callable[..., None]:
    """Turn a command's first argument, a recipe, into a name and the flags that change it."""
    keywords = {
        path.replace(".", "__"): path for path in parameters() if path != "heightmap.replaced"
    }

    @wraps(command)
    def run(recipe: str = "default", /, **arguments: Any) -> None:
        given = {path: arguments.pop(key, None) for key, path in keywords.items()}
        options = {name: arguments.pop(name, None) for name in heightmaps.OPTIONS}
        found = find_recipe(recipe, arguments.pop("plugin", None))
        start = heightmaps.with_land(found, given.pop("heightmap.data"), options)
        command(_changed(start, given), **arguments)

    first = inspect.Parameter(
        "recipe", inspect.Parameter.POSITIONAL_ONLY, default="default", annotation=_RecipeName
    )
    flags = [_flag(key, parameters()[path]) for key, path in keywords.items()]
    flags += map(_reading_flag, heightmaps.OPTIONS)
    plugin = inspect.Parameter("plugin", first.KEYWORD_ONLY, default=None, annotation=Plugins)
    arguments = [first, *list(inspect.signature(command).parameters.values())[1:], plugin, *flags]
    run.__signature__ = inspect.Signature(arguments)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in arguments}
    del run.__wrapped__
    return run


def _changed(recipe: Recipe, given: dict[str, Any]) -> Recipe:
    woods = given.pop("forest.mask")
    if given["seed"] is not None:
        given["seed"] = read_seed(given["seed"])
    changes = {
        path: read_value(text) if isinstance(text, str) and path != "name" else text
        for path, text in given.items()
        if text is not None
    }
    return recipe.with_changes(changes | ({"forest.mask": embed_mask(woods)} if woods else {}))


def _flag(key: str, member: Parameter) -> inspect.Parameter:
    path = "heightmap" if member.path == "heightmap.data" else member.path
    flag = Flag(
        name=list(dict.fromkeys([f"--{path}", f"--{path.replace('_', '-')}"])),
        help=_FILES.get(member.path, f"{member.description} It takes {member.allowed}."),
        group="Recipe",
        show_default=False,
    )
    return _keyword(key, bool if isinstance(member.default, bool) else str, flag)


def _reading_flag(name: str) -> inspect.Parameter:
    kind, text = heightmaps.OPTIONS[name]
    return _keyword(name, kind, Flag(help=text, group="Heightmap", show_default=False))


def _keyword(name: str, kind: Any, flag: Flag) -> inspect.Parameter:
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, flag]
    )


def check_free(out: Path, overwrite: bool, *, can_resume: bool = False) -> None:
    """Refuse to replace a file unasked."""
    if out.exists() and not overwrite:
        carry_on = "--resume to carry it on, or " * can_resume
        raise FileExistsError(f"{out} is already there. Use {carry_on}--overwrite to replace it.")
