"""Expressions without side effects, among them the idioms that the optimizer rewrites."""

from collections.abc import Callable
from typing import Any

from .model import WORD, Code, Place, Scope, signed, variable

Rule = tuple[str, Callable[..., Any]]


def quotient(a: int, b: int) -> int:
    return abs(a) // b * (-1 if a < 0 else 1)


def swap_bytes(a: int) -> int:
    return int.from_bytes(a.to_bytes(4, "little"), "big")


WORD_RULES: list[Rule] = [
    ("{0} + {1}", lambda a, b: a + b),
    ("{0} - {1}", lambda a, b: a - b),
    ("{0} * {1}", lambda a, b: a * b),
    ("{0} ^ {1}", lambda a, b: a ^ b),
    ("{0} & {1}", lambda a, b: a & b),
    ("{0} | {1}", lambda a, b: a | b),
    ("{0} << {1}", lambda a, b: a << b % 32),
    ("{0} >> {1}", lambda a, b: a >> b % 32),
    ("{0} / ({1} | 1u)", lambda a, b: a // (b | 1)),
    ("{0} % ({1} | 1u)", lambda a, b: a % (b | 1)),
    ("uint(int({0}) >> ({1} & 31u))", lambda a, b: signed(a) >> b % 32),
    ("uint(int({0}) / int({1} % 9u + 1u))", lambda a, b: quotient(signed(a), b % 9 + 1)),
    (
        "uint(int({0}) % int({1} % 9u + 1u))",
        lambda a, b: signed(a) - quotient(signed(a), b % 9 + 1) * (b % 9 + 1),
    ),
    ("rotate({0}, {1})", lambda a, b: a << b % 32 | a >> (32 - b % 32)),
    ("swapBytes({0}) + {1}", lambda a, b: swap_bytes(a) + b),
    ("addSaturated({0}, {1})", lambda a, b: min(a + b, WORD)),
    ("subtractSaturated({0}, {1})", lambda a, b: max(a - b, 0)),
    ("order({0}, {1})", lambda a, b: (signed(a) > signed(b)) - (signed(a) < signed(b))),
    ("uint(uint64_t({0}) * {1} >> 29)", lambda a, b: a * b >> 29),
    ("({0} & 255u) / ({1} & 15u | 1u)", lambda a, b: (a & 255) // (b & 15 | 1)),
    ("uint(int({0} << 24) >> 24) + {1}", lambda a, b: (signed(a << 24 & WORD) >> 24) + b),
    ("uint(float({0} & 1023u) * float({1} & 63u))", lambda a, b: (a & 1023) * (b & 63)),
    ("triangular({0} & 15u) + {1}", lambda a, b: sum(i * i for i in range(a & 15)) + b),
    ("max({0}, {1})", max),
    ("uint(min(int({0}), int({1})))", lambda a, b: min(signed(a), signed(b))),
    ("countbits({0}) + {1}", lambda a, b: a.bit_count() + b),
    ("firstbithigh({0}) ^ {1}", lambda a, b: (a.bit_length() - 1) ^ b),
]

COMPARISONS: list[Rule] = [
    ("{0} < {1}", lambda a, b: a < b),
    ("int({0}) >= int({1})", lambda a, b: signed(a) >= signed(b)),
    ("({0} & 3u) == ({1} & 3u)", lambda a, b: a % 4 == b % 4),
    ("(({0} ^ {1}) & 2u) != 0", lambda a, b: (a ^ b) & 2 != 0),
]

VECTOR_RULES: list[Rule] = [
    ("{0} + {1}", lambda a, b: [(x + y) & WORD for x, y in zip(a, b)]),
    ("{0}.wzxy ^ {1}", lambda a, b: [a[i] ^ y for i, y in zip((3, 2, 0, 1), b)]),
    ("uint4({0}.zy, {1}.xx)", lambda a, b: [a[2], a[1], b[0], b[0]]),
    ("uint4({0} < {1})", lambda a, b: [int(x < y) for x, y in zip(a, b)]),
    (
        "select({0} > {1}, {0}.yyzz, {1})",
        lambda a, b: [a[1 + i // 2] if a[i] > b[i] else b[i] for i in range(4)],
    ),
    ("{0} << 7 | {1} >> 25", lambda a, b: [x << 7 & WORD | y >> 25 for x, y in zip(a, b)]),
]


def combine(rule: Rule, *parts: Code) -> Code:
    pattern, function = rule
    text = pattern.format(*(part.text for part in parts))
    return Code(f"({text})", lambda state: function(*(part.run(state) for part in parts)))


def constant(value: int) -> Code:
    return Code(f"{value}u", lambda _: value)


def index(scope: Scope, depth: int, count: int) -> Code:
    if scope.rng.random() < 0.3:
        return constant(scope.rng.randrange(count))
    return combine((f"{{0}} % {count}u", lambda a: a % count), word(scope, depth - 1))


def conditional(scope: Scope, depth: int, make: Callable[[Scope, int], Code]) -> Code:
    parts = condition(scope, depth - 1), make(scope, depth - 1), make(scope, depth - 1)
    return combine(("{0} ? {1} : {2}", lambda c, a, b: a if c else b), *parts)


def source(scope: Scope, depth: int) -> Code:
    """A `StructuredBuffer<uint>`."""
    choice = scope.rng.randrange(6 if depth > 0 else 3)
    if choice < 3:
        return variable(["First", "Second", "held"][choice]).read()
    if choice == 3:
        return conditional(scope, depth, source)
    if choice == 4:
        return variable("shelf").at(index(scope, depth, 2)).read()
    marked = combine(("NonUniformResourceIndex({0})", lambda a: a), index(scope, depth, 3))
    return variable("Layers").at(marked).read()


def item_place(scope: Scope, depth: int, writable: bool) -> Place:
    choices: list[Callable[[], Place]] = [
        lambda: variable("item"),
        lambda: variable("kept").at(index(scope, depth, 2)),
        lambda: variable("Items").at(variable("id").read()),
        lambda: variable("Samples").at(index(scope, depth, 3)),
        lambda: variable("Presets").at(index(scope, depth, 2)),
    ]
    return scope.rng.choice(choices[: 3 if writable else None])()


def vector_place(scope: Scope, depth: int, writable: bool) -> Place:
    choices: list[Callable[[], Place]] = [
        lambda: variable("v"),
        lambda: item_place(scope, depth, writable).member("lanes"),
        lambda: variable("Texels").at(variable("id").read()),
        lambda: variable("Rows").at(index(scope, depth, 3)),
    ]
    return scope.rng.choice(choices[: 3 if writable else None])()


def word_place(scope: Scope, depth: int, writable: bool) -> Place:
    own = variable("Shared").at(variable("id").read())
    choices: list[Callable[[], Place]] = [
        lambda: variable(scope.rng.choice("abc")),
        lambda: variable("local").at(index(scope, depth, 5)),
        lambda: own.at(index(scope, depth, 3)),
        lambda: vector_place(scope, depth, writable).at(index(scope, depth, 4)),
        lambda: item_place(scope, depth, writable).member("tag"),
        lambda: item_place(scope, depth, writable).member("pair").at(index(scope, depth, 2)),
        lambda: item_place(scope, depth, writable).member("slots").at(index(scope, depth, 3)),
        lambda: variable("Weights").at(index(scope, depth, 3)),
        lambda: variable("Table").at(index(scope, depth, 6)),
    ]
    return scope.rng.choice(choices[: 7 if writable else None])()


def vector(scope: Scope, depth: int) -> Code:
    choice = scope.rng.randrange(4) if depth > 0 else 0
    if choice < 2:
        return vector_place(scope, depth, False).read() if depth > 0 else variable("v").read()
    if choice == 2:
        parts = [word(scope, depth - 2) for _ in range(4)]
        return combine(("uint4({0}, {1}, {2}, {3})", lambda *lanes: list(lanes)), *parts)
    return combine(
        scope.rng.choice(VECTOR_RULES), vector(scope, depth - 1), vector(scope, depth - 1)
    )


def condition(scope: Scope, depth: int) -> Code:
    choice = scope.rng.randrange(8) if depth > 0 else 7
    if choice == 0:
        rules: list[Rule] = [
            ("{0} && {1}", lambda a, b: a and b),
            ("{0} || !{1}", lambda a, b: a or not b),
        ]
        return combine(
            scope.rng.choice(rules), condition(scope, depth - 1), condition(scope, depth - 1)
        )
    if choice == 1:
        parts = vector(scope, depth - 1), vector(scope, depth - 1), index(scope, depth, 4)
        rules = [
            ("laneOf({0} > {1}, {2})", lambda a, b, i: a[i] > b[i]),
            ("any({0}.xy < {1}.zw)", lambda a, b, _: a[0] < b[2] or a[1] < b[3]),
        ]
        return combine(scope.rng.choice(rules), *parts)
    return combine(scope.rng.choice(COMPARISONS), word(scope, depth - 1), word(scope, depth - 1))


def word(scope: Scope, depth: int) -> Code:
    rng = scope.rng
    choice = rng.randrange(10) if depth > 0 else rng.randrange(-2, 1)
    if choice < 0:
        return variable(rng.choice(["a", "b", "c", "id", *scope.counters])).read()
    if choice == 0:
        return constant(rng.choice([0, 1, 7, 1 << 31, WORD, rng.getrandbits(32)]))
    if choice < 4:
        return word_place(scope, depth, False).read()
    if choice == 4:
        return combine(
            ("{0}[{1}]", lambda a, i: a[i]), source(scope, depth), index(scope, depth, 4)
        )
    if choice == 5:
        return conditional(scope, depth, word)
    pattern, function = rng.choice(WORD_RULES)
    parts = word(scope, depth - 1), word(scope, depth - 1)
    return combine((pattern, lambda a, b: function(a, b) & WORD), *parts)
