"""An expression with the value that it should have. That value only steers the generator."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from .scalars import BOOL, INT, Scalar, common, converted, require

Shape = tuple[int, ...]
"""Empty for a scalar, the length of a vector, or the rows and columns of a matrix."""
Lanes = tuple[Fraction, ...]
LaneFunction = Callable[..., Any]
"""From a lane of each operand to a number."""
VECTORS: list[Shape] = [(1,), (2,), (3,), (4,)]
MATRICES: list[Shape] = [(rows, columns) for rows in (1, 2, 3) for columns in (1, 2, 3)]


def spell(scalar: Scalar, shape: Shape) -> str:
    return scalar.name + "x".join(map(str, shape))


def shower(shape: Shape) -> str:
    """The function that shows it. As overloads, `int2` and `int1x2` would be ambiguous."""
    return "show_matrix" if len(shape) == 2 else "show"


@dataclass(frozen=True)
class Expr:
    text: str
    scalar: Scalar
    shape: Shape
    lanes: Lanes
    is_constant: bool = False
    is_enum: bool = False

    def __str__(self) -> str:
        return self.text

    def written(self, text: str) -> "Expr":
        return replace(self, text=text)

    def to(self, scalar: Scalar, shape: Shape | None = None) -> "Expr":
        """After an implicit conversion."""
        shape = self.shape if shape is None else shape
        lanes = tuple(converted(x, self.scalar, scalar) for x in self._reshaped(shape))
        return replace(self, scalar=scalar, shape=shape, lanes=lanes, is_enum=False)

    def _reshaped(self, shape: Shape) -> Lanes:
        count = math.prod(shape)
        if len(self.lanes) == 1:
            return self.lanes * count
        require(count <= len(self.lanes))
        if len(shape) == len(self.shape) == 2:
            return tuple(
                self.lanes[row * self.shape[1] + column]
                for row in range(shape[0])
                for column in range(shape[1])
            )
        return self.lanes[:count]


def common_scalar(a: Expr, b: Expr) -> Scalar:
    """An enum has the rank of `bool`."""
    scalar = common(*(BOOL if e.is_enum else e.scalar for e in (a, b)))
    return INT if scalar == BOOL and (a.is_enum or b.is_enum) else scalar


def made_of(
    operands: Iterable[Expr], text: str, scalar: Scalar, shape: Shape, lanes: Iterable[Fraction]
) -> Expr:
    return Expr(text, scalar, shape, tuple(lanes), all(e.is_constant for e in operands))


def each_lane(function: LaneFunction, *operands: Expr) -> Lanes:
    return tuple(Fraction(function(*lanes)) for lanes in zip(*(e.lanes for e in operands)))
