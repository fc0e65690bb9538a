"""Names the VkFormat of a texel or of a vertex attribute."""

from .scalars import Format
from .verdict import Stop, Verdict

FIRST_BY_SIZE = {2: (74, 7), 4: (98, 3), 8: (110, 3)}
"""By channel size: the one-channel UINT VkFormat, and the step to one more channel."""

STENCIL = 127
SPECIAL = {("Depth32", 1): 126, ("UNorm8", 1): 9, ("UNorm8", 2): 16, ("UNorm8", 4): 37}


def vk_format(scalar: Format, channels: int, whole_64_bits: bool = True) -> int:
    """Without `whole_64_bits`, a 64-bit channel is viewed as two 32-bit ones."""
    if special := SPECIAL.get((scalar.name, channels)):
        return special
    size, count = scalar.size, channels
    variant = 2 if scalar.is_float else int(scalar.is_signed_integer)
    if size == 8 and not whole_64_bits:
        size, count, variant = 4, 2 * channels, variant % 2
    if size not in FIRST_BY_SIZE or count > 4:
        raise Stop(Verdict.SKIP, f"no Vulkan format for {channels} x {scalar.name}")
    first, step = FIRST_BY_SIZE[size]
    return first + step * (count - 1) + variant


def with_sign(format: int, is_signed: bool) -> int:
    """Changes only a format of integers of 32 or 64 bits, which gives the same bits either way."""
    first, step = FIRST_BY_SIZE[4]
    variant = (format - first) % step
    is_wide_integer = first <= format < FIRST_BY_SIZE[8][0] + 4 * step and variant < 2
    return format - variant + is_signed if is_wide_integer else format
