"""The shader around the cases, and the reading of what it shows.

`show` has an overload for every type, since templates came only with HLSL 2021. Each writes the
number of its type and then the words of its lanes.
"""

import math
import struct

from .cases import BATCH, Case
from .scalars import BOOL, DOUBLE, NAMED, Dialect, Scalar
from .values import MATRICES, VECTORS, Shape, shower, spell

SLOT = 128
"""The words that a case may write."""
SIZE = 4 * SLOT * BATCH
SHAPES: list[Shape] = [(), *VECTORS[1:], *MATRICES]
"""No overload can tell `int1` from `int`."""
TYPES = [(scalar, shape) for scalar in NAMED for shape in SHAPES]
PRELUDE = """\
StructuredBuffer<uint> Zero : register(t0);
RWStructuredBuffer<uint> Shown : register(u1);
static uint Next;"""


def _words(scalar: Scalar, x: str) -> str:
    if scalar == DOUBLE:
        return f"asuint({x}, low, high); Shown[Next++] = low; Shown[Next++] = high;"
    if scalar.bits == 64:
        return f"Shown[Next++] = (uint){x}; Shown[Next++] = (uint)({x} >> 32u);"
    return f"Shown[Next++] = {f'asuint((float){x})' if scalar.is_real else f'(uint){x}'};"


def _overload(scalar: Scalar, shape: Shape) -> str:
    lanes = [f"x.{name}" for name in "xyzw"[: shape[0]]] if shape else ["x"]
    if len(shape) == 2:
        lanes = [f"x._m{row}{column}" for row in range(shape[0]) for column in range(shape[1])]
    body = "uint low, high; " * (scalar == DOUBLE) + " ".join(_words(scalar, x) for x in lanes)
    number = TYPES.index((scalar, shape)) + 1
    return f"void {shower(shape)}({spell(scalar, shape)} x) {{ Shown[Next++] = {number}; {body} }}"


def source(dialect: Dialect, cases: list[Case]) -> str:
    """Case N is on line N + 1 of the file `cases`."""
    lines = [PRELUDE, *(f"static {s.name} zero_{s.name};" for s in dialect.scalars)]
    lines += [_overload(scalar, shape) for scalar in dialect.scalars for shape in SHAPES]
    lines += [f'#line {case.number + 1} "cases"\n{case.text}' for case in cases]
    lines += ['#line 1 "main"', "[numthreads(1, 1, 1)] void main() {"]
    lines += [f"zero_{s.name} = ({s.name})Zero[{i}];" for i, s in enumerate(dialect.scalars)]
    lines += [f"Next = {case.number * SLOT}; case{case.number}();" for case in cases]
    return "\n".join([*lines, "}\n"])


def _code(scalar: Scalar) -> str:
    codes = "I" * 2 if scalar == BOOL else {"int": "iq", "uint": "IQ", "real": "fd"}[scalar.kind]
    return codes[scalar.bits == 64]


def read(shown: bytes, case: Case) -> str:
    """The types and values, such as `int2 1 2, float 0.5`. A zero loses its sign."""
    at, parts = 4 * SLOT * case.number, []
    while number := struct.unpack_from("<I", shown, at)[0]:
        if number > len(TYPES):
            return "garbage"
        scalar, shape = TYPES[number - 1]
        layout = f"<{math.prod(shape)}{_code(scalar)}"
        lanes = struct.unpack_from(layout, shown, at + 4)
        parts.append(" ".join([spell(scalar, shape), *(str(x + 0) for x in lanes)]))
        at += 4 + struct.calcsize(layout)
    return ", ".join(parts)
