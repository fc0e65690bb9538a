"""Writes a render target as a picture."""

import struct
import zlib

from .buffers import Buffer
from .verdict import SetupError

RGBA = 6


def encode(buffer: Buffer) -> bytes:
    shape, scalar, data = buffer.shape, buffer.format, buffer.elements[0]
    if not shape or buffer.channels != 4 or not scalar.reads_as_float:
        raise SetupError(f"{buffer.name} is not an image of four colour channels")
    if scalar.is_float:
        values = struct.iter_unpack("<" + scalar.code, data)
        data = bytes(round(255 * min(value, 1)) if value > 0 else 0 for (value,) in values)
    pitch = 4 * shape.width
    rows = b"".join(b"\0" + data[y * pitch : (y + 1) * pitch] for y in range(shape.height))
    header = struct.pack(">IIBBxxx", shape.width, shape.height, 8, RGBA)
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(rows, 9), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
