"""Runs a program within limits of time and memory."""

import contextlib
import os
import resource
import signal
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from harness import tools


class Failed(Exception):
    """A program gave no result."""


class TimedOut(Failed):
    pass


class Spent(TimedOut):
    """It used up its processor time; unlike the clock's, that does not depend on the load."""


@dataclass(frozen=True)
class Command:
    words: list[str]
    stdin: str = ""
    environment: dict[str, str] = field(default_factory=dict)
    processor_seconds: int | None = None

    def run(self, folder: Path, timeout: int) -> str:
        """Gives what it printed."""
        with subprocess.Popen(
            self.words,
            cwd=folder,
            env=os.environ | self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            start_new_session=True,
        ) as process:
            try:
                self._limit(process.pid)
                output, _ = process.communicate(self.stdin, timeout)
            except subprocess.TimeoutExpired:
                raise TimedOut(f"no result in {timeout} seconds") from None
            finally:
                if process.returncode is None:
                    os.killpg(process.pid, signal.SIGKILL)
        if process.returncode == -signal.SIGXCPU:
            raise Spent(f"no result in {self.processor_seconds} seconds of processor time")
        if process.returncode:
            raise Failed(_first_error(output, process.returncode))
        return output

    def _limit(self, process: int) -> None:
        with contextlib.suppress(ProcessLookupError):
            resource.prlimit(process, resource.RLIMIT_CORE, (0, 0))
            resource.prlimit(process, resource.RLIMIT_DATA, (tools.MEMORY_LIMIT,) * 2)
            if seconds := self.processor_seconds:
                resource.prlimit(process, resource.RLIMIT_CPU, (seconds, seconds + 1))


def _first_error(output: str, status: int) -> str:
    lines = output.strip().splitlines()
    errors = [line for line in lines if "error" in line.lower()]
    ending = signal.Signals(-status).name if status < 0 else f"status {status}"
    return next(iter(errors or (lines if status > 0 else [])), ending)
