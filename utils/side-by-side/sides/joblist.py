"""Reads lists of compile jobs."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from harness.verdict import SetupError


@dataclass(frozen=True)
class Job:
    project: str
    number: int
    """Of its line in the list."""
    flags: tuple[str, ...]
    folder: Path
    """What the flags' paths are relative to."""

    @property
    def name(self) -> str:
        return f"{self.project}:{self.number}"

    @property
    def line(self) -> str:
        return shlex.join(self.flags)


def read_jobs(path: Path, sources: Path, only: re.Pattern[str]) -> list[Job]:
    """Leaves out comments, and the lines with `!`, which are there to be refused."""
    folder = sources.resolve() / path.stem.split(".")[0]
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise SetupError(f"cannot read {path}: {error}") from error
    if not folder.is_dir():
        raise SetupError(f"the sources of {path.name} are missing: there is no folder {folder}")
    jobs = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or line[0] in "#!":
            continue
        try:
            job = Job(path.stem, number, tuple(shlex.split(line)), folder)
        except ValueError as error:
            raise SetupError(f"{path}:{number}: {error}") from error
        if only.search(line) or only.search(job.name):
            jobs.append(job)
    return jobs
