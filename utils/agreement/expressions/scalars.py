"""The scalar types, the dialects that have them, and what becomes of a number in each."""

import struct
from dataclasses import dataclass
from fractions import Fraction


class Unsuitable(Exception):
    """What was drawn is ill-typed, undefined, inexact or miscompiled by DXC. Draw again."""


def require(condition: object) -> None:
    if not condition:
        raise Unsuitable


@dataclass(frozen=True)
class Scalar:
    name: str
    kind: str
    """One of bool, int, uint and real."""
    bits: int
    """Those that every target gives it. Zero for `bool` and for a literal without a suffix."""

    @property
    def is_real(self) -> bool:
        return self.kind == "real"

    @property
    def is_literal(self) -> bool:
        return self.name.startswith("literal")

    @property
    def is_minimum(self) -> bool:
        return self.name.startswith("min")

    @property
    def span(self) -> range:
        """Of an integer."""
        bits = self.bits or 64
        return range(1 << bits) if self.kind == "uint" else range(-1 << bits - 1, 1 << bits - 1)


BOOL = Scalar("bool", "bool", 0)
INT, UINT = Scalar("int", "int", 32), Scalar("uint", "uint", 32)
INT64, UINT64 = Scalar("int64_t", "int", 64), Scalar("uint64_t", "uint", 64)
INT16, UINT16 = Scalar("int16_t", "int", 16), Scalar("uint16_t", "uint", 16)
HALF, FLOAT = Scalar("half", "real", 16), Scalar("float", "real", 32)
DOUBLE = Scalar("double", "real", 64)
LITERAL_INT, LITERAL_FLOAT = Scalar("literal int", "int", 0), Scalar("literal float", "real", 0)
MINIMUM = [
    Scalar("min16int", "int", 16),
    Scalar("min16uint", "uint", 16),
    Scalar("min16float", "real", 16),
    Scalar("min12int", "int", 12),
    Scalar("min10float", "real", 10),
]
NAMED = [BOOL, INT, UINT, INT64, UINT64, HALF, FLOAT, DOUBLE, *MINIMUM, INT16, UINT16]


@dataclass(frozen=True)
class Dialect:
    version: str
    has_16_bits: bool

    @property
    def flags(self) -> list[str]:
        return ["-HV", self.version] + ["-enable-16bit-types"] * self.has_16_bits

    @property
    def scalars(self) -> list[Scalar]:
        return NAMED if self.has_16_bits else NAMED[:-2]

    def since(self, version: str) -> bool:
        return self.version >= version


DIALECTS = [
    Dialect("2016", False),
    *(Dialect(version, has) for version in ("2018", "2021", "202x") for has in (False, True)),
]


def common(a: Scalar, b: Scalar) -> Scalar:
    """Close enough to the compilers' rule to tell which values are safe."""
    if a.is_real != b.is_real:
        real, other = (a, b) if a.is_real else (b, a)
        return FLOAT if real.is_literal and not other.is_literal else real
    if a != b and not a.bits and not b.bits:
        return INT
    wider = max(a, b, key=lambda s: (s.bits, not s.is_minimum))
    if "uint" not in (a.kind, b.kind):
        return wider
    alike = (s for s in NAMED if s.kind == "uint" and s.bits >= wider.bits)
    return min(alike, key=lambda s: (s.bits, s.is_minimum != wider.is_minimum))


def common_in_cxx(a: Scalar, b: Scalar) -> Scalar:
    if a == b or a.is_real or b.is_real or a.is_minimum and b.is_minimum:
        return common(a, b)
    # DXC aborts on the others.
    require(not a.is_minimum and not b.is_minimum)
    return max(a, b, INT, key=lambda s: (s.bits, s.kind == "uint"))


def is_tame(value: Fraction, scalar: Scalar) -> bool:
    """Whether it has so few digits that sums and products are exact in any order."""
    return 16 % value.denominator == 0 and abs(value) <= (64 if 0 < scalar.bits < 32 else 2048)


def converted(value: Fraction, source: Scalar, to: Scalar) -> Fraction:
    if to == BOOL:
        return Fraction(value != 0)
    if to.is_real and 0 < to.bits < 32:
        require(is_tame(value, to))
        return value
    if to.is_real:
        # For SPIR-V, DXC cuts an integer to the width of the float first: 1ll << 33 becomes 0.
        if to == FLOAT and source in (INT64, UINT64):
            require(int(value) in (INT if source == INT64 else UINT).span)
        code = "f" if to == FLOAT else "d"
        return Fraction(struct.unpack(code, struct.pack(code, value))[0])
    if source.is_real:
        require(int(value) in to.span and (value >= 0 or to.kind == "int"))
    require(int(value) in to.span or not to.is_minimum)
    return Fraction((int(value) - to.span.start) % (to.span.stop - to.span.start) + to.span.start)


def computed(value: Fraction, scalar: Scalar) -> Fraction:
    """The result of arithmetic. Only an unsigned integer of known width may wrap."""
    if scalar.is_real:
        require(is_tame(value, scalar))
    elif scalar.kind == "int":
        require(int(value) in scalar.span)
    return converted(value, scalar, scalar)
