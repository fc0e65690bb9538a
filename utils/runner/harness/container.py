"""Reads the input signature of a DXIL container."""

import struct

PART_COUNT_AT = 28
ELEMENT = struct.Struct("<4xII8xI8x")
"""Of a signature's element: where its name is, its semantic index, and its register."""


def input_registers(container: bytes) -> dict[tuple[str, int], int]:
    """From each semantic's name, in upper case, and index to its register."""
    (count,) = struct.unpack_from("<I", container, PART_COUNT_AT)
    starts = struct.unpack_from(f"<{count}I", container, PART_COUNT_AT + 4)
    part = next(container[at + 8 :] for at in starts if container[at : at + 4] == b"ISG1")
    count, first = struct.unpack_from("<II", part)
    return {
        (part[name:].partition(b"\0")[0].decode().upper(), index): register
        for name, index, register in ELEMENT.iter_unpack(part[first : first + count * ELEMENT.size])
    }
