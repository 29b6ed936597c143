"""Validation errors in words that name the field, the value and what is allowed."""

import difflib
import re
import reprlib
from collections.abc import Iterable, Mapping

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from playground.core.checks import refusal
from playground.core.text import tr
from playground.recipe.parameters import ExplainedError, Parameter, Section

_MOST_FAULTS_LISTED = 5


class RecipeError(ValueError):
    """A recipe, file or link that cannot be used."""


def explain(
    error: ValidationError, members: Mapping[str, Parameter], within: str = ""
) -> RecipeError:
    """One sentence for each fault. `within` is the path of the section that was checked."""
    faults = error.errors(include_url=False)[:_MOST_FAULTS_LISTED]
    for fault in faults if within else ():
        fault["loc"] = within, *fault["loc"]
    return RecipeError(" ".join(dict.fromkeys(_sentence(fault, members) for fault in faults)))


def of_first_item(path: str) -> str:
    """
    >>> of_first_item("props.3.where")
    'props.0.where'
    """
    return re.sub(r"\.[0-9]{1,9}(?=\.)", ".0", path)


def with_suggestion(fault: str, name: object, names: Iterable[str], cutoff: float = 0.6) -> str:
    """The fault, and the nearest of the names if one is near enough."""
    nearest = difflib.get_close_matches(str(name)[:100], list(names), n=1, cutoff=cutoff)
    return " ".join([fault, *(tr("Did you mean {name}?", name=each) for each in nearest)])


def unknown_field(path: object, members: Mapping[str, Parameter]) -> str:
    fault = tr("A recipe has no field {name}.", name=reprlib.repr(path))
    return with_suggestion(fault, path, members)


def _sentence(fault: ErrorDetails, members: Mapping[str, Parameter]) -> str:
    path = ".".join(map(str, fault["loc"]))
    if fault["type"] in ("extra_forbidden", "invalid_key"):
        return unknown_field(path, members)
    if fault["type"] == "string_unicode":
        return tr("{fault} is not valid text.", fault=reprlib.repr(fault["input"]))
    member = members.get(of_first_item(path))
    is_group = not path or (member is not None and isinstance(member.default, Section))
    if is_group and fault["type"] == "value_error" and not isinstance(fault["input"], bool):
        return str(fault["ctx"]["error"])
    if isinstance(error := fault.get("ctx", {}).get("error"), ExplainedError):
        return f"{path}: {error}"
    # A fault inside a list is reported at its item, with what the whole list allows.
    owner = path
    while owner and of_first_item(owner) not in members:
        owner = owner.rpartition(".")[0]
    if not owner:
        return f"{fault['msg']}."
    allowed = members[of_first_item(owner)].allowed
    if fault["type"] == "missing":
        return tr(
            "{path} is missing: {owner} must be {allowed}.", path=path, owner=owner, allowed=allowed
        )
    if owner != path:
        allowed = tr("in {allowed}", allowed=allowed)
    return str(refusal(path, fault["input"], allowed))
