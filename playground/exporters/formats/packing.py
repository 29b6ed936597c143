"""A tree of JSON values, arrays and files as one piece of base64, for `dom/packed.js` to read."""

import base64
import gzip
import json
from typing import Any, NamedTuple

import numpy as np


class Rounded(NamedTuple):
    """Rows of floats that need keep only whole steps."""

    array: np.ndarray
    columns: int
    step: float
    width: int = 0
    """If the rows are the samples of a grid, how many lie across it. They then pack smaller."""


def packed(tree: Any) -> str:
    """A line of JSON, in which each array and file gives its place in the bytes that follow."""
    blob = bytearray()

    def stored(content: bytes, **about: Any) -> dict[str, Any]:
        blob.extend(content)
        return {"packed": [len(blob) - len(content), len(blob)], **about}

    def plain(value: Any) -> Any:
        if isinstance(value, bytes):
            return stored(value)
        if isinstance(value, Rounded):
            array, columns, step, width = value
            return stored(
                _planes(value), shape=array.shape, columns=columns, step=step, width=width
            )
        if isinstance(value, np.ndarray):
            if value.dtype == np.uint8:
                return stored(value.tobytes(), shape=value.shape)
            return plain(Rounded(value, 1, 1)) | {"is_whole": True}
        if isinstance(value, dict):
            return {name: plain(each) for name, each in value.items()}
        return list(map(plain, value)) if isinstance(value, list | tuple) else value

    line = json.dumps(plain(tree), separators=(",", ":")).encode()
    return base64.b64encode(gzip.compress(line + b"\n" + blob, 4, mtime=0)).decode()


def _planes(rounded: Rounded) -> bytes:
    """Each column's differences, with their signs in the lowest bit, a byte of all at a time."""
    columns = (rounded.array.reshape(-1, rounded.columns).T / rounded.step).round().astype(np.int32)
    steps = np.diff(columns.ravel(), prepend=np.int32(0))
    if width := rounded.width:
        steps[width:] -= steps[:-width].copy()
    folded = np.asarray(steps << 1 ^ steps >> 31, "<i4")
    return folded.view(np.uint8).reshape(-1, 4).T.tobytes()
