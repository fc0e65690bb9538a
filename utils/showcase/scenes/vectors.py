"""As much vector arithmetic as the scenes need."""

import math
from collections.abc import Sequence

Vector = Sequence[float]


def add(a: Vector, b: Vector, scale: float = 1) -> Vector:
    """a + scale * b"""
    return [x + scale * y for x, y in zip(a, b)]


def dot(a: Vector, b: Vector) -> float:
    return sum(x * y for x, y in zip(a, b))


def cross(a: Vector, b: Vector) -> Vector:
    return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]


def normalize(a: Vector) -> Vector:
    length = math.hypot(*a)
    return [x / length for x in a]
