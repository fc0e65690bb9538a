"""What generated code is made of: HLSL text, paired with a function that evaluates it."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

WORD = 0xFFFFFFFF
THREADS = 4
RESULTS = 16
"""How many words of `Out` each thread owns."""

State = dict[str, Any]
"""One thread's variables and the resources, by name. Structs are dicts; the rest are lists."""


@dataclass(frozen=True)
class Code:
    text: str
    run: Callable[[State], Any]


@dataclass(frozen=True)
class Place:
    """Something that can be assigned. `find` gives its container and its key there."""

    text: str
    find: Callable[[State], tuple[Any, Any]]

    def read(self) -> Code:
        def run(state: State) -> Any:
            container, key = self.find(state)
            return container[key]

        return Code(self.text, run)

    def member(self, name: str) -> "Place":
        return Place(f"{self.text}.{name}", lambda s: (self.read().run(s), name))

    def at(self, index: Code) -> "Place":
        return Place(f"{self.text}[{index.text}]", lambda s: (self.read().run(s), index.run(s)))


def variable(name: str) -> Place:
    return Place(name, lambda state: (state, name))


def signed(word: int) -> int:
    return word - (word >> 31 << 32)


class Jump(Exception):
    """A `break`, `continue` or `return` on its way out."""


@dataclass(frozen=True)
class Helper:
    name: str
    body: Code


@dataclass(frozen=True)
class Scope:
    """What the code at some point may use."""

    rng: random.Random
    helpers: list[Helper] = field(default_factory=list)
    counters: tuple[str, ...] = ()
    jumps: tuple[str, ...] = ("return",)
