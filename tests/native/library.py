"""This machine's library, called as pg_land.h says."""

import ctypes as c
import platform
import sys

import numpy as np

CC = sys.executable, "-m", "ziglang", "cc", "-O1", "-rtlib=none", "-Wall", "-Werror"
"""Without the first two options, Zig would spend 20 s on building its own run-time libraries."""
SIDE = 257
OK, WRONG_VERSION, DAMAGED, TOO_LITTLE_MEMORY, OUT_OF_RANGE, NULL_POINTER = range(6)
OBJECT = np.dtype([("foot", "f4", 3), ("size", "f4", 2), ("turn", "f4"), ("kind", "u4")])
ENTRANCE = np.dtype([("foot", "f4", 3), ("seed", "u4")])
ARRAYS = {
    "heights": np.dtype(("f4", SIDE)),
    "water": np.dtype(("f4", SIDE)),
    "splat": np.dtype(("u1", (SIDE, 5))),
    "colours": np.dtype(("u1", (SIDE, 4))),
    "biomes": np.dtype(("i1", SIDE)),
    "objects": OBJECT,
    "entrances": ENTRANCE,
    "rivers": np.dtype(("f4", (2, 4))),
}


class Chunk(c.Structure):
    _fields_ = (("place", c.c_double * 3), ("starts", c.c_void_p * 8), ("counts", c.c_uint32 * 3))

    def arrays(self):
        counts = [SIDE] * 5 + list(self.counts)
        return {
            name: np.frombuffer(c.string_at(start, count * row.itemsize), row)
            for (name, row), start, count in zip(ARRAYS.items(), self.starts, counts, strict=True)
        }


def own_library(folder):
    system = {"Linux": "linux", "Darwin": "macos", "Windows": "windows"}[platform.system()]
    processor = "arm64" if platform.machine().lower() in ("aarch64", "arm64") else "x86_64"
    (path,) = (folder / "lib" / f"{system}-{processor}").iterdir()
    return path


class Generator:
    def __init__(self, folder):
        self.library, self.land = c.CDLL(str(own_library(folder))), c.c_void_p()
        self.settings = (folder / "land.bytes").read_bytes()

    def needs(self, settings):
        """The code, and the bytes."""
        size = c.c_size_t()
        code = self.library.pg_land_memory(settings, c.c_size_t(len(settings)), c.byref(size))
        return code, size.value

    def open(self, seed, settings=None, memory=None):
        settings = self.settings if settings is None else settings
        self.memory = np.empty(self.needs(settings)[1], np.uint8) if memory is None else memory
        room = c.c_void_p(self.memory.ctypes.data), c.c_size_t(self.memory.size)
        given = settings, c.c_size_t(len(settings))
        return self.library.pg_land_open(*room, *given, c.c_uint32(seed), c.byref(self.land))

    def chunk(self, column, row, level=0):
        """The code, and the chunk."""
        chunk = Chunk()
        return self.library.pg_land_chunk(self.land, column, row, level, c.byref(chunk)), chunk

    def height(self, x, y):
        """The code, and the height."""
        height, point = c.c_float(), map(c.c_double, (x, y))
        return self.library.pg_land_height(self.land, *point, c.byref(height)), height.value

    def start(self, x, y):
        """The code, and the position."""
        x, y = c.c_double(x), c.c_double(y)
        return self.library.pg_land_find_start(self.land, c.byref(x), c.byref(y)), (
            x.value,
            y.value,
        )
