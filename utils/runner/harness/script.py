"""The lines of a job for vkrun, and the files that they name."""

from pathlib import Path

Word = str | float | None


class Script:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lines: list[str] = []
        self.object_count = 0

    @property
    def text(self) -> str:
        return "\n".join(self._lines) + "\n"

    def add(self, *words: Word) -> None:
        self._lines.append(" ".join(map(_spell, words)))

    def file(self, name: str, data: bytes) -> str:
        (self._folder / name).write_bytes(data)
        return name

    def object(self, command: str, data: bytes | None, *words: Word) -> int:
        """Returns the new object's number."""
        number = self.object_count
        self.object_count += 1
        file = [] if data is None else [self.file(f"buffer{number}.bin", data)]
        self.add(command, *file, *words)
        return number

    def read(self, number: int) -> bytes:
        return (self._folder / f"buffer{number}.bin").read_bytes()


def _spell(word: Word) -> str:
    if word is None:
        return "-"
    return str(int(word) if isinstance(word, int) else word)
