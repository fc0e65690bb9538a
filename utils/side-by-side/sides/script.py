"""A job for vkrun, with its files."""

from collections.abc import Callable
from dataclasses import dataclass

from .cache import Files


@dataclass(frozen=True)
class Output:
    """A part of a file that is compared."""

    file: str
    kinds: bytes
    """A Kind for each word."""
    select: Callable[[bytes], bytes] = bytes
    shows_work: bool = True
    """False if it changes whatever the shader does."""


class Script:
    def __init__(self) -> None:
        self.files: Files = {}
        self._lines: list[str] = []
        self._object_count = 0

    @property
    def text(self) -> str:
        return "\n".join(self._lines) + "\n"

    def add(self, *words: str | int) -> None:
        self._lines.append(" ".join(w if isinstance(w, str) else str(int(w)) for w in words))

    def file(self, data: bytes, suffix: str = "bin") -> str:
        name = f"{len(self.files)}.{suffix}"
        self.files[name] = data
        return name

    def object(self, *words: str | int) -> int:
        self.add(*words)
        self._object_count += 1
        return self._object_count - 1
