"""Reads the values of a pipeline.yaml, where every scalar is still a string."""

from typing import Any

from .scalars import parse_integer
from .verdict import Stop, Verdict

Node = dict[str, Any]


def number(node: Node, key: str, default: int) -> int:
    return parse_integer(node[key]) if key in node else default


def truth(node: Node, key: str, default: bool) -> bool:
    return bool(["false", "true"].index(node[key].lower())) if key in node else default


def flags(node: Node, key: str, bits: dict[str, int]) -> int:
    """A name, or a list of names."""
    names = node.get(key, [])
    return sum({bits[name] for name in ([names] if isinstance(names, str) else names)})


def allow(node: Node, keys: str) -> None:
    """A key that the runner does not know may change the result, so it skips the test."""
    if unknown := sorted(node.keys() - set(keys.split())):
        raise Stop(Verdict.SKIP, f"{unknown[0]} is not supported")
