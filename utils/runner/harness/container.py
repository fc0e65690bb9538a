"""Reads the signatures of a DXIL container."""

import struct
from dataclasses import dataclass

PART_COUNT_AT = 28
ELEMENT = struct.Struct("<4xIII4xIB7x")
"""Where an element's name is, its semantic index, system value, register and mask."""


@dataclass(frozen=True)
class Element:
    is_system_value: bool
    register: int
    mask: int


def signature(container: bytes, tag: bytes) -> dict[tuple[str, int], Element]:
    """The part ISG1 or OSG1, by each semantic's name, in upper case, and index."""
    (count,) = struct.unpack_from("<I", container, PART_COUNT_AT)
    starts = struct.unpack_from(f"<{count}I", container, PART_COUNT_AT + 4)
    part = next(container[at + 8 :] for at in starts if container[at : at + 4] == tag)
    count, first = struct.unpack_from("<II", part)
    rows = ELEMENT.iter_unpack(part[first : first + count * ELEMENT.size])
    return {
        (part[name:].partition(b"\0")[0].decode().upper(), index): Element(bool(kind), *place)
        for name, index, kind, *place in rows
    }
