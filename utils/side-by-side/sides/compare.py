"""Compares the outputs of one trial."""

import math
from dataclasses import dataclass, field

from .runs import Result
from .words import FLOATS, Kind, differing, is_finite, numbers

RELATIVE_TOLERANCE = {Kind.FLOAT: 1e-4, Kind.HALVES: 2e-3}
ABSOLUTE_TOLERANCE = 1e-6
SPREAD_FACTOR = 4
"""A few other runs of the peer do not show its whole range."""
MEANINGLESS = 0.5
"""A float that rounding moves by this much has no digit to compare."""
SLIGHT = 0.02
MOST_WILD_SHARE = 0.1


@dataclass(frozen=True)
class Mismatch:
    output: str
    index: int
    kind: Kind
    peer: tuple[float, ...]
    ours: tuple[float, ...]
    others: list[tuple[float, ...]] = field(default_factory=list)
    """From the peer's other runs."""

    def __str__(self) -> str:
        ours, peer = (self._show(numbers) for numbers in (self.ours, self.peer))
        return f"word {self.index} of {self.output} is {ours}, and the peer's is {peer}"

    def in_full(self) -> str:
        others = dict.fromkeys(self._show(other) for other in self.others if other != self.peer)
        return f"{self}; its other runs give {', '.join(others) or 'the same'}"

    def _show(self, numbers: tuple[float, ...]) -> str:
        if self.kind in FLOATS:
            return " ".join(f"{number:.7g}" for number in numbers)
        return " ".join(f"{number} (0x{int(number) & 0xFFFFFFFF:x})" for number in numbers)

    @property
    def is_wild(self) -> bool:
        pairs = zip(self.ours, self.peer)
        return not all(math.isclose(a, b, rel_tol=SLIGHT, abs_tol=SLIGHT**2) for a, b in pairs)

    def is_excused_by(self, other: tuple[float, ...], is_rounding: bool) -> bool:
        """`other` is the word in another run of the peer."""
        # Distance means nothing for packed fields, nor where one result is as good as another.
        if self.kind not in FLOATS or not is_rounding:
            return not all(_is_close(self.kind, a, b) for a, b in zip(other, self.peer))
        return all(
            _is_close(self.kind, ours, peer)
            or not math.isclose(again, peer, rel_tol=MEANINGLESS, abs_tol=ABSOLUTE_TOLERANCE)
            or abs(ours - peer) <= SPREAD_FACTOR * abs(again - peer)
            for ours, peer, again in zip(self.ours, self.peer, other)
        )


def changed_words(result: Result) -> int:
    return sum(
        is_finite(after, index, Kind(output.kinds[index]))
        for output, before, after in result.values()
        if output.shows_work
        for index in differing(before, after, output.kinds)
    )


class Comparison:
    def __init__(self, peer: Result, ours: Result) -> None:
        self.changed = changed_words(peer)
        self.open: list[Mismatch] = []
        self.excused: list[Mismatch] = []
        for name, (output, before, after) in peer.items():
            mine = ours[name].after if name in ours else before
            self._compare(name, output.kinds, after, mine)

    @property
    def is_stable(self) -> bool:
        """Excuses for many values could hide a fault, so such a trial proves nothing."""
        return sum(m.is_wild for m in self.excused) <= MOST_WILD_SHARE * self.changed

    def excuse(self, other: Result, is_rounding: bool) -> None:
        """Takes another run of the peer."""
        mismatches, self.open = self.open, []
        for m in mismatches:
            again = numbers(other[m.output].after, m.index, m.kind)
            m.others.append(again)
            (self.excused if m.is_excused_by(again, is_rounding) else self.open).append(m)

    def _compare(self, name: str, kinds: bytes, peer: bytes, ours: bytes) -> None:
        for index in differing(peer, ours, kinds):
            kind = Kind(kinds[index])
            theirs, mine = numbers(peer, index, kind), numbers(ours, index, kind)
            if not all(_is_close(kind, a, b) for a, b in zip(mine, theirs)):
                self.open.append(Mismatch(name, index, kind, theirs, mine))


def _is_close(kind: Kind, ours: float, peer: float) -> bool:
    if kind not in FLOATS:
        return ours == peer
    # Without `precise`, a compiler may assume that no NaN and no infinity arises.
    if not math.isfinite(peer):
        return True
    return math.isclose(ours, peer, rel_tol=RELATIVE_TOLERANCE[kind], abs_tol=ABSOLUTE_TOLERANCE)
