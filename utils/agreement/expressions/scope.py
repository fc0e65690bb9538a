"""The state of one case while it is drawn: its declarations, statements and random numbers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeVar

from .scalars import FLOAT, INT, UINT, Dialect, Scalar, Unsuitable
from .values import MATRICES, VECTORS, Expr, Shape

T = TypeVar("T")
Form = Callable[["Scope", Shape], Expr]
ATTEMPTS = 6


@dataclass
class Scope:
    random: Random
    dialect: Dialect
    number: int
    leaves: Sequence[Form]
    branches: Sequence[Form]
    depth: int
    names: int = 0
    declarations: list[str] = field(default_factory=list)
    statements: list[str] = field(default_factory=list)
    watched: list[Expr] = field(default_factory=list)
    """What is shown after the expression, to observe its side effects."""
    spoiled: list[str] = field(default_factory=list)
    """The targets for which DXC is known to mishandle the case."""

    def pick(self, choices: Sequence[T]) -> T:
        return self.random.choice(choices)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def local_name(self) -> str:
        self.names += 1
        return f"v{self.names}"

    def global_name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.number}_{self.names}"

    def scalar(self) -> Scalar:
        return self.pick([*self.dialect.scalars, INT, INT, UINT, UINT, FLOAT, FLOAT])

    def shape(self) -> Shape:
        return self.pick(self.pick([[()], [()], [()], [()], VECTORS, VECTORS, VECTORS, MATRICES]))

    def source_shape(self, shape: Shape) -> Shape:
        """One that converts to `shape` implicitly."""
        if self.chance(0.2):
            return ()
        if shape in ((), (1,), (1, 1)) or self.chance(0.8):
            return shape
        return tuple(self.random.randint(n, 4 if len(shape) == 1 else 3) for n in shape)

    def expression(self, shape: Shape) -> Expr:
        """Takes back what each failed attempt has declared."""
        lists: list[list[Any]] = [self.declarations, self.statements, self.watched, self.spoiled]
        lengths = [len(each) for each in lists]
        form = self.pick(self.branches if self.depth > 0 and self.chance(0.85) else self.leaves)
        for _ in range(ATTEMPTS):
            self.depth -= 1
            try:
                # For SPIR-V, DXC crashes on most conversions of a matrix of one lane.
                self.spoiled += ["spirv"] * (shape == (1, 1))
                return form(self, shape)
            except Unsuitable:
                for each, length in zip(lists, lengths):
                    del each[length:]
            finally:
                self.depth += 1
        raise Unsuitable
