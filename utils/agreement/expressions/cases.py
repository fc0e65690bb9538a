"""Draws batches of cases. A case is one line of HLSL, so that an error names it."""

from dataclasses import dataclass
from random import Random

from . import aggregates, calls, conversions, intrinsics, operands, operators
from .scalars import DIALECTS, Dialect, Unsuitable, require
from .scope import Form, Scope
from .values import shower, spell

BATCH = 100
LONGEST = 900
MOST_WATCHED = 4
USUAL_LEAVES: list[Form] = [operands.literal, operands.variable]
LEAVES: list[Form] = [
    *USUAL_LEAVES * 5,
    operands.constant,
    operands.named_constant,
    operands.enumerator,
]
BRANCHES: list[Form] = [
    *[operators.binary] * 8,
    *[operators.unary, operators.conditional, operators.compound_assignment] * 3,
    *[operators.comparison, conversions.cast, intrinsics.lane_by_lane] * 3,
    *[conversions.constructor, conversions.swizzle, calls.by_result] * 2,
    *[operators.logical, operators.comma, operators.assignment, operators.step],
    *[conversions.initialization, conversions.subscript, calls.by_value],
    *[aggregates.listed, aggregates.cast_to_aggregate, aggregates.cast_from_aggregate],
    *[aggregates.array_element, aggregates.bit_field],
    *[intrinsics.sign, intrinsics.on_bits, intrinsics.reinterpretation, intrinsics.across_lanes],
]


@dataclass(frozen=True)
class Case:
    number: int
    text: str
    """Defines the function `case<number>`."""
    guess: str
    """The generator's own idea of the value, which helps to tell who is wrong."""
    spoiled: list[str]


@dataclass(frozen=True)
class Batch:
    seed: int
    dialect: Dialect
    cases: list[Case]


def _attempt(s: Scope) -> Case:
    shape = s.shape()
    e = calls.overloaded(s, shape) if s.chance(0.1) else s.expression(shape)
    # A literal or an enum fits several overloads of `show` equally.
    if e.scalar.is_literal or e.is_enum:
        e = e.to(s.scalar())
        e = e.written(f"({spell(e.scalar, e.shape)}){e}")
    require("(" in e.text or s.statements)
    body = " ".join([*s.statements, *(f"{shower(x.shape)}({x});" for x in [e, *s.watched])])
    text = " ".join([*s.declarations, f"void case{s.number}() {{ {body} }}"])
    require(len(set(s.spoiled)) < 2)
    require(len(text) <= LONGEST and len(s.watched) <= MOST_WATCHED)
    numbers = (str(float(x) if e.scalar.is_real else x) for x in e.lanes)
    return Case(s.number, text, " ".join([spell(e.scalar, e.shape), *numbers]), s.spoiled)


def _case(seed: int, dialect: Dialect, number: int) -> Case:
    random = Random(seed * BATCH + number)
    while True:
        depth = random.choice([1, 2, 2, 3])
        try:
            return _attempt(Scope(random, dialect, number, LEAVES, BRANCHES, depth))
        except Unsuitable:
            continue


def generate(seed: int) -> Batch:
    dialect = DIALECTS[seed % len(DIALECTS)]
    return Batch(seed, dialect, [_case(seed, dialect, number) for number in range(BATCH)])
