"""Seeded data. No one range of numbers suits every shader, so each gets several profiles."""

import functools
import random
from collections.abc import Callable
from typing import NamedTuple

from .words import LAYOUTS, WORD, Kind

Numbers = Callable[[random.Random], float]
POOL_WORDS = 1 << 14


def reals(low: float, high: float) -> Numbers:
    return lambda source: source.uniform(low, high)


def whole(low: int, high: int) -> Numbers:
    return lambda source: source.randint(low, high)


def either(*choices: Numbers | float) -> Numbers:
    def pick(source: random.Random) -> float:
        choice = source.choice(choices)
        return choice(source) if callable(choice) else choice

    return pick


class Profile(NamedTuple):
    constant_floats: Numbers
    constant_integers: Numbers
    floats: Numbers
    integers: Numbers


UNIT, ANY_BITS = reals(0.05, 0.95), whole(-(1 << 31), (1 << 31) - 1)
PROFILES = {
    "unit": Profile(UNIT, whole(1, 4), UNIT, whole(0, 7)),
    "signed": Profile(reals(-2, 2), whole(0, 3), reals(-2, 2), whole(0, 63)),
    # Filters ignore a neighbour unless it is much like the centre.
    "smooth": Profile(reals(0.8, 1.2), whole(20, 32), reals(0.45, 0.55), whole(0, 1)),
    # A mask must often be 0 before anything is done.
    "sparse": Profile(reals(0.5, 3), whole(16, 32), either(0, UNIT), either(0, whole(1, 3))),
    # A texture's size, its inverse, and switches.
    "sizes": Profile(
        either(32, 1 / 32, 1, UNIT), either(0, 1, 32), either(0, UNIT, UNIT), whole(0, 255)
    ),
    "packed": Profile(
        reals(2, 32), either(0, 2, 31, 32), either(0, reals(0, 4)), either(0, ANY_BITS)
    ),
}


class Trial(NamedTuple):
    profile: str
    seed: int

    def __str__(self) -> str:
        return f"{self.profile}-{self.seed}"

    def fill(self, name: str, kinds: bytes, constants: bool = False) -> bytes:
        """A word of data for each Kind, which depends only on the trial, the name and its place."""
        start = random.Random(f"{self} {name}").randrange(POOL_WORDS) * WORD
        size, streams = len(kinds) * WORD, {}
        for kind in set(kinds):
            pool = _pool(self.profile, constants, Kind(kind))
            streams[kind] = (pool * (2 + size // len(pool)))[start : start + size]
        if len(streams) == 1:
            return streams.popitem()[1]
        return b"".join(streams[k][n * WORD : (n + 1) * WORD] for n, k in enumerate(kinds))


def trials(seeds: range) -> list[Trial]:
    return [Trial(profile, seed) for seed in seeds for profile in PROFILES]


@functools.cache
def _pool(name: str, constants: bool, kind: Kind) -> bytes:
    source, profile = random.Random(f"{name} {constants} {kind.name}"), PROFILES[name]
    floats, integers = profile[:2] if constants else profile[2:]
    makers: dict[Kind, Callable[[], bytes]] = {
        Kind.OPAQUE: lambda: LAYOUTS[Kind.FLOAT].pack(floats(source)),
        Kind.FLOAT: lambda: LAYOUTS[kind].pack(floats(source)),
        Kind.INTEGER: lambda: LAYOUTS[kind].pack(integers(source)),
        Kind.HALVES: lambda: LAYOUTS[kind].pack(floats(source), floats(source)),
        Kind.SHORTS: lambda: b"".join(
            LAYOUTS[Kind.INTEGER].pack(integers(source))[:2] for _ in "xy"
        ),
    }
    return b"".join(makers[kind]() for _ in range(POOL_WORDS))
