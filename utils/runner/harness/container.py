"""Reads the parts and the signatures of a DXIL container."""

import struct
from dataclasses import dataclass

PART_COUNT_AT = 28
ELEMENT = struct.Struct("<IIII4xIB7x")
"""An element's stream, where its name is, its semantic index, system value, register and mask."""
LIBRARY = 6
"""The kind of program, in the header of the part DXIL."""

Semantic = tuple[str, int]
"""The name, in upper case, and the index."""


@dataclass(frozen=True)
class Element:
    is_system_value: bool
    register: int
    mask: int


def part(container: bytes, tag: bytes) -> bytes | None:
    (count,) = struct.unpack_from("<I", container, PART_COUNT_AT)
    for at in struct.unpack_from(f"<{count}I", container, PART_COUNT_AT + 4):
        name, size = struct.unpack_from("<4sI", container, at)
        if name == tag:
            return container[at + 8 : at + 8 + size]
    return None


def is_library(container: bytes) -> bool:
    program = part(container, b"DXIL")
    return program is not None and struct.unpack_from("<2xH", program) == (LIBRARY,)


def signature(container: bytes, tag: bytes) -> dict[Semantic, Element]:
    """The part ISG1, OSG1 or PSG1. Of a geometry shader's streams, the one that is drawn."""
    if (data := part(container, tag)) is None:
        return {}
    count, first = struct.unpack_from("<II", data)
    rows = ELEMENT.iter_unpack(data[first : first + count * ELEMENT.size])
    return {
        (data[name:].partition(b"\0")[0].decode().upper(), index): Element(bool(kind), *place)
        for stream, name, index, kind, *place in rows
        if stream == 0
    }
