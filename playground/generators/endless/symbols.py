"""Stand-ins for arrays, which write down what NumPy is asked to do with them."""

import math
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from playground.generators.endless import programs as p


class UntraceableError(Exception):
    """It holds the name of what cannot be done to each sample alone."""


class Tape:
    """The steps so far. One that was taken before is not taken again."""

    def __init__(self) -> None:
        self.steps: dict[tuple[float, ...], int] = {}

    def step(self, kind: int, *operands: Any, numbers: tuple[float, ...] = ()) -> "Symbol":
        rows = [self.symbol(each).row for each in operands]
        step = (kind, *(*rows, 0, 0, 0)[:3], *(*numbers, 0, 0, 0, 0)[:4])
        return Symbol(self, self.steps.setdefault(step, p.INPUT_COUNT + len(self.steps)))

    def symbol(self, value: Any) -> "Symbol":
        # `np.asarray` wraps a symbol in an array of one object.
        if isinstance(value, np.ndarray) and value.size == 1:
            value = value.item()
        if isinstance(value, Symbol):
            return value
        if np.ndim(value):
            raise UntraceableError("array")
        return self.step(p.CONSTANT, numbers=(float(value),))


class Symbol(NDArrayOperatorsMixin):
    def __init__(self, tape: Tape, row: int) -> None:
        self.tape, self.row = tape, row

    def __array_ufunc__(
        self, ufunc: np.ufunc, method: str, *operands: Any, out: Any = (), **options: Any
    ) -> "Symbol":
        if method != "__call__" or options.keys() - {"dtype"} or ufunc not in _FUNCTIONS:
            raise UntraceableError(ufunc.__name__)
        if ufunc is np.power and not isinstance(operands[1], Symbol):
            return _stored(_power(operands[0], float(operands[1])), *out)
        return _stored(_FUNCTIONS[ufunc](*map(self.tape.symbol, operands)), *out)

    def __array_function__(self, function: Any, _types: Any, operands: Any, options: Any) -> Any:
        if function not in _FUNCTIONS:
            raise UntraceableError(function.__name__)
        return _FUNCTIONS[function](*operands, **options)

    def __bool__(self) -> bool:
        raise UntraceableError("if")

    def clip(self, low: Any = None, high: Any = None, out: Any = None) -> "Symbol":
        clipped = self.copy() if low is None else self.tape.step(p.GREATEST, self, low)
        return _stored(clipped if high is None else self.tape.step(p.LEAST, clipped, high), out)

    def copy(self) -> "Symbol":
        return Symbol(self.tape, self.row)

    def astype(self, kind: Any) -> Any:
        letter = np.dtype(kind).kind
        return self != 0 if letter == "b" else _truncated(self) if letter in "iu" else self.copy()


def _stored(result: Symbol, out: Any = None) -> Symbol:
    if not isinstance(out, Symbol):
        return result.copy()
    out.row = result.row
    return out


def _primitive(kind: int) -> Callable[..., Any]:
    def take(*operands: Any) -> Symbol:
        tape = next(each.tape for each in operands if isinstance(each, Symbol))
        return tape.step(kind, *operands)

    return take


def _truncated(x: Any) -> Any:
    return np.sign(x) * np.floor(abs(x))


def _series(x: Any, coefficients: list[float]) -> Any:
    """From the constant upward."""
    return reduce(lambda total, each: total * x + each, coefficients[-2::-1], coefficients[-1])


# These are series, since machines' own functions differ in their last bits.
def _sine(x: Any) -> Any:
    turns = x * (1 / math.tau) + 0.75
    near = (abs(turns - np.floor(turns) - 0.5) - 0.25) * math.tau
    return near * _series(near * near, [(-1) ** n / math.factorial(2 * n + 1) for n in range(7)])


def _exponential(x: Any) -> Any:
    root = _series(x.clip(-200, 200) * 2.0**-10, [1 / math.factorial(n) for n in range(7)])
    return reduce(lambda power, _: power * power, range(10), root)


def _logarithm(x: Any) -> Any:
    root = reduce(lambda value, _: np.sqrt(value), range(8), x)
    ratio = (root - 1) / (root + 1)
    return ratio * _series(ratio * ratio, [2.0**9 / (2 * n + 1) for n in range(4)])


def _arctangent(y: Any, x: Any) -> Any:
    """The angle is halved three times, from the right half of the plane."""
    run = reduce(lambda side, _: side + np.hypot(side, y), range(3), abs(x))
    slope = y / np.maximum(run, 1e-300)
    angle = slope * _series(slope * slope, [8 * (-1) ** n / (2 * n + 1) for n in range(6)])
    return np.where(x < 0, np.where(y < 0, -math.pi, math.pi) - angle, angle)


def _power(x: Any, exponent: Any) -> Any:
    if isinstance(exponent, float) and exponent.is_integer() and 0 < exponent <= 16:
        return reduce(np.multiply, [x] * int(exponent))
    if isinstance(exponent, float) and exponent.is_integer() and -16 <= exponent < 0:
        return 1 / _power(x, -exponent)
    return np.where(x == 0, 1.0 * (exponent == 0), np.exp(exponent * np.log(x)))


def _unequal(a: Any, b: Any) -> Any:
    return (a < b) + (b < a)


_FUNCTIONS: dict[Any, Callable[..., Any]] = {
    np.add: _primitive(p.ADD),
    np.subtract: _primitive(p.SUBTRACT),
    np.multiply: _primitive(p.MULTIPLY),
    np.divide: _primitive(p.DIVIDE),
    np.less: _primitive(p.LESS),
    np.where: _primitive(p.WHERE),
    np.sqrt: _primitive(p.ROOT),
    np.floor: _primitive(p.FLOOR),
    **dict.fromkeys((np.minimum, np.fmin), _primitive(p.LEAST)),
    **dict.fromkeys((np.maximum, np.fmax), _primitive(p.GREATEST)),
    **dict.fromkeys((np.logical_and, np.bitwise_and), lambda a, b: (a != 0) * (b != 0)),
    **dict.fromkeys((np.logical_or, np.bitwise_or), lambda a, b: np.maximum(a != 0, b != 0)),
    **dict.fromkeys((np.logical_not, np.invert), lambda a: a == 0),
    **dict.fromkeys((np.absolute, np.fabs), lambda a: np.maximum(a, -a)),
    **dict.fromkeys((np.round, np.rint), lambda a: np.floor(a + 0.5)),
    np.positive: lambda a: a,
    np.negative: lambda a: 0 - a,
    np.square: lambda a: a * a,
    np.ceil: lambda a: -np.floor(-a),
    np.trunc: _truncated,
    np.sign: lambda a: (a > 0) - (a < 0),
    np.greater: lambda a, b: b < a,
    np.less_equal: lambda a, b: 1 - (b < a),
    np.greater_equal: lambda a, b: 1 - (a < b),
    np.not_equal: _unequal,
    np.equal: lambda a, b: 1 - _unequal(a, b),
    np.floor_divide: lambda a, b: np.floor(a / b),
    np.remainder: lambda a, b: a - b * (a // b),
    np.hypot: lambda a, b: np.sqrt(a * a + b * b),
    np.power: _power,
    np.sin: _sine,
    np.cos: lambda a: _sine(a + math.pi / 2),
    np.tan: lambda a: np.sin(a) / np.cos(a),
    np.arctan: lambda a: np.arctan2(a, 1),
    np.arctan2: _arctangent,
    np.exp: _exponential,
    np.log: _logarithm,
    np.tanh: lambda a: 1 - 2 / (np.exp(2 * a) + 1),
    np.clip: lambda a, *bounds, **more: (a + 0).clip(*bounds, **more),
    np.zeros_like: lambda a, **_: a.tape.symbol(0),
    np.ones_like: lambda a, **_: a.tape.symbol(1),
    np.full_like: lambda a, value, **_: a.tape.symbol(value).copy(),
}
