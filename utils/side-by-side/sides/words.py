"""All data is words of 32 bits. A word's kind says how it is filled and compared."""

import math
import struct
from enum import IntEnum

from harness.opcodes import Op

from .module import Instruction

WORD = 4


class Kind(IntEnum):
    OPAQUE = 0
    """Only copied, or never touched."""
    FLOAT = 1
    INTEGER = 2
    HALVES = 3
    SHORTS = 4
    PADDING = 5
    """A lane that the format has and the shader's type lacks."""


LAYOUTS = {
    Kind.OPAQUE: struct.Struct("<i"),
    Kind.FLOAT: struct.Struct("<f"),
    Kind.INTEGER: struct.Struct("<i"),
    Kind.HALVES: struct.Struct("<2e"),
    Kind.SHORTS: struct.Struct("<2h"),
}
FLOATS = (Kind.FLOAT, Kind.HALVES)


def kind_of(scalar: Instruction) -> Kind:
    is_narrow = scalar.operands[:1] == (16,)
    if scalar.op == Op.TYPE_FLOAT:
        return Kind.HALVES if is_narrow else Kind.FLOAT
    return Kind.SHORTS if is_narrow else Kind.INTEGER


def numbers(data: bytes, index: int, kind: Kind) -> tuple[float, ...]:
    return LAYOUTS[kind].unpack_from(data, index * WORD)


def is_finite(data: bytes, index: int, kind: Kind) -> bool:
    return all(map(math.isfinite, numbers(data, index, kind)))


def differing(first: bytes, second: bytes, kinds: bytes) -> list[int]:
    if first == second:
        return []
    pairs = zip(memoryview(first).cast("I"), memoryview(second).cast("I"), strict=True)
    return [index for index, (a, b) in enumerate(pairs) if a != b and kinds[index] != Kind.PADDING]
