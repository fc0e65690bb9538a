"""Compiles the runner's own C programs on demand, so that they never lag behind their sources."""

import hashlib
import os
import shlex
import shutil
from pathlib import Path

from . import tools
from .tools import Workspace
from .verdict import SetupError

RUNNER = Path(__file__).resolve().parent.parent


def cache() -> Path:
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return home.resolve() / "hlsl-conformance"


def build(name: str, flags: list[str], work: Workspace) -> str:
    """The program whose sources are in the folder `name`."""
    sources = sorted((RUNNER / name).glob("*.[ch]"))
    contents = [*(source.read_bytes() for source in sources), shlex.join(flags).encode()]
    program = cache() / f"{name}-{hashlib.sha256(b''.join(contents)).hexdigest()[:16]}"
    if not program.exists():
        files = [str(source) for source in sources if source.suffix == ".c"]
        command = [tools.require("CC", "cc"), "-std=c17", *files, *flags, "-o", name]
        outcome = work.run(command)
        if not outcome.ok:
            raise SetupError(f"{shlex.join(command)} failed:\n{outcome.output}")
        cache().mkdir(parents=True, exist_ok=True)
        partial = program.with_suffix(f".{os.getpid()}")
        shutil.copy(work.folder / name, partial)
        partial.replace(program)
    return str(program)
