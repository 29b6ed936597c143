"""RAW and NumPy files, which hold samples and nothing else."""

import math
from pathlib import Path

import numpy as np

from playground.core import checks
from playground.core.text import tr

RAW_ENDINGS = (".raw", ".r16", ".r32", ".r8")
_RAW_TYPES = {8: "u1", 16: "u2", 32: "f4"}


def read_raw(path: Path, width: int | None, depth: int | None, byte_order: str) -> np.ndarray:
    if depth is None:
        depth = {".r8": 8, ".r32": 32}.get(path.suffix.lower(), 16)
    if depth not in _RAW_TYPES:
        raise checks.refusal("depth", depth, "8, 16 or 32")
    if byte_order not in ("little", "big"):
        raise checks.refusal("byte_order", byte_order, "'little' or 'big'")
    size = path.stat().st_size
    count, spare = divmod(size, int(depth) // 8)
    checks.sample_count(path.name, count)
    columns = math.isqrt(count) if width is None else checks.whole_number("width", width, 1, 2**31)
    if spare or not count or (count % columns if width else count != columns * columns):
        sizes = {"name": path.name, "size": size, "depth": depth}
        fault = (
            tr(
                "{name} has {size:,} bytes, which is not whole rows of {columns:,} {depth}-bit "
                "samples.",
                columns=columns,
                **sizes,
            )
            if width
            else tr(
                "{name} has {size:,} bytes, which is not a square of {depth}-bit samples.", **sizes
            )
        )
        raise ValueError(f"{fault} " + tr("It is cut off, or `width` or `depth` is wrong."))
    kind = np.dtype(_RAW_TYPES[depth]).newbyteorder(">" if byte_order == "big" else "<")
    return np.fromfile(path, kind).reshape(-1, columns, 1)


def read_array(path: Path) -> np.ndarray:
    try:
        array = np.lib.format.open_memmap(path, "r")
    except (ValueError, SyntaxError, OverflowError) as error:
        raise ValueError(
            tr(
                "{name} is not a whole NumPy array of numbers: {error}.",
                name=path.name,
                error=error,
            )
        ) from None
    checks.sample_count(path.name, array.size)
    shape = array.shape if array.ndim == 2 else np.squeeze(array).shape
    if len(shape) != 2 or not array.size or array.dtype.kind not in "biuf":
        raise ValueError(
            tr(
                "{name} has shape {shape} and type {dtype}, but must be a 2-D array of numbers.",
                name=path.name,
                shape=array.shape,
                dtype=array.dtype,
            )
        )
    return np.array(array).reshape(*shape, 1)
