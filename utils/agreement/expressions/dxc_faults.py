"""The shapes that DXC mishandles. A case that has one is not judged on that target.

Those on which DXC only crashes or writes invalid code would be dropped anyway, but finding one in
a batch takes a bisection.
"""

import re

from .scalars import BOOL, DOUBLE, Scalar
from .scope import Scope
from .values import Expr, Shape

EFFECT = re.compile(r"\+\+|--|[^=!<>]= |<<=|>>=|\bf\d")


def _spoil(s: Scope, targets: str, condition: object) -> None:
    if condition:
        s.spoiled += targets.split()


def _is_matrix(e: Expr) -> bool:
    return len(e.shape) == 2


def eager_choice(s: Scope, condition: Expr, *rest: Expr) -> None:
    """Before 2021 all operands are evaluated, but not once the condition has folded.

    The two targets fold different conditions.
    """
    if not s.dialect.since("2021") and any(EFFECT.search(e.text) for e in rest):
        _spoil(s, "dxil", not condition.shape)
        _spoil(s, "spirv", condition.is_constant)


def unary(s: Scope, sign: str, e: Expr) -> None:
    """Invalid code."""
    _spoil(s, "spirv", _is_matrix(e) and sign in "!~")


def comma(s: Scope, e: Expr) -> None:
    """Invalid code."""
    _spoil(s, "spirv", e.shape)


def comparison(s: Scope, sign: str, scalar: Scalar) -> None:
    """Invalid code."""
    _spoil(s, "spirv", scalar == BOOL and sign not in ("==", "!="))


def logical(s: Scope, shape: Shape) -> None:
    """Invalid code, or a crash."""
    _spoil(s, "spirv", len(shape) == 2)


def binary(s: Scope, sign: str, shape: Shape) -> None:
    """Shifting a matrix that is not square reads undefined lanes, which the validator reports."""
    _spoil(s, "dxil", sign in ("<<", ">>") and len(shape) == 2 and shape[0] != shape[1])


def mixed_precision(s: Scope, a: Expr, b: Expr) -> None:
    """A matrix `min16uint + int` keeps only 16 bits on SPIR-V, and all 32 on DXIL."""
    is_mixed = a.scalar.is_minimum != b.scalar.is_minimum
    are_integers = not a.scalar.is_real and not b.scalar.is_real
    _spoil(s, "spirv", is_mixed and are_integers and (_is_matrix(a) or _is_matrix(b)))


def constant_initialization(s: Scope, given: Expr, shape: Shape) -> None:
    """`const uint1x3 m = int2x3(...)` folds to other lanes than the first row, on DXIL alone."""
    _spoil(s, "dxil", given.is_constant and _is_matrix(given) and given.shape != shape)


def compound_assignment(
    s: Scope, sign: str, place: Expr, working: Scalar, is_statement: bool
) -> None:
    binary(s, sign, place.shape)
    # `show(m += n)` leaves `m` as it was on DXIL, and changes it on SPIR-V.
    _spoil(s, "dxil", _is_matrix(place) and not is_statement)
    if working == place.scalar:
        return
    # `bool2 b; b |= int2(2, 2)` keeps the lowest bit on DXIL, unlike a scalar and unlike SPIR-V.
    _spoil(s, "dxil", place.scalar == BOOL and place.shape)
    # A hang, and invalid code.
    _spoil(s, "dxil", "._" in place.text or place.shape == (1,))
    # Invalid code; or on DXIL garbage, as from `min16float2x2 += double2x2`.
    _spoil(s, "dxil spirv", _is_matrix(place))


def constructor(s: Scope, shape: Shape, items: list[Expr]) -> None:
    """`uint(v)` and `uint x = {v}` copy the bits of a `float1` instead of converting, or crash."""
    _spoil(s, "dxil", not shape and items[0].shape)


def subscript(s: Scope, e: Expr) -> None:
    """Invalid code, for a cast."""
    _spoil(s, "spirv", e.text.startswith("(("))


def swizzle(s: Scope, e: Expr) -> None:
    """A hang, on `(m._m01 -= 9).r`."""
    _spoil(s, "dxil", "._" in e.text and EFFECT.search(e.text))


def list_of_aggregate(s: Scope, shape: Shape) -> None:
    """`int x = {a_struct}` leaves `x` undefined, which the validator reports."""
    _spoil(s, "dxil", not shape)


def step(s: Scope, place: Expr) -> None:
    """Invalid code: it stores through the value of the swizzle."""
    _spoil(s, "spirv", "." in place.text and (place.shape or "._" in place.text))


def sign(s: Scope, e: Expr) -> None:
    """Invalid code."""
    _spoil(s, "spirv", e.scalar.bits != 32 and not e.scalar.is_real or _is_matrix(e))
    # `sign(~0)` is 1 on DXIL, though `~0 < 0`.
    _spoil(s, "dxil", e.scalar.is_literal and not e.scalar.is_real and min(e.lanes) < 0)
    _spoil(s, "spirv", e.scalar.kind == "uint" and ", " in e.text)


def result_argument(s: Scope, place: Expr, parameter: Scalar) -> None:
    """A crash, if a matrix must be converted on the way back; invalid code for `v.x` as `int1`."""
    _spoil(s, "dxil spirv", _is_matrix(place) and place.scalar != parameter)
    _spoil(s, "dxil", place.shape == (1,) and "." in place.text)
    # A `min16int` of -1 in the matrix then reads as 65535, on SPIR-V alone.
    _spoil(s, "spirv", "._" in place.text and place.scalar.is_minimum)


def dot(s: Scope, scalar: Scalar) -> None:
    """Invalid code."""
    _spoil(s, "dxil", scalar == DOUBLE)
