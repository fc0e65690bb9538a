"""Runs the compilers, dxil-spirv, spirv-as and vkrun: each within a time limit, and only once."""

import os
import re
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from harness import tools
from harness.routes import DXIL_SPIRV_FLAGS
from harness.verdict import SetupError

from .cache import Cache, Files, digest, digest_of_folder
from .command import Command, Failed, Spent
from .joblist import Job

SPENT = "spent"
BUILT_PROGRAMS = Path(__file__).resolve().parents[3] / "build/bin"
IN_ORDER = {"LP_NUM_THREADS": "0"}
"""Makes lavapipe run groups and pixels one after another, so that most races end alike."""
ZEROED = {"MALLOC_PERTURB_": "255", "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}
"""lavapipe takes groupshared memory from malloc. glibc fills that with the complement of this
byte, but not if it comes from its cache."""


@dataclass(frozen=True)
class Program:
    path: str
    identity: str

    @staticmethod
    def named(name: str) -> "Program":
        if not (path := shutil.which(name)):
            raise SetupError(f"{name} is not a program")
        return Program(os.path.abspath(path), digest(Path(path).read_bytes()))

    @staticmethod
    def find(variable: str, name: str) -> "Program":
        path = tools.find(variable, name, str(BUILT_PROGRAMS / name))
        return Program.named(path or tools.require(variable, name))


class Programs:
    def __init__(self, jobs: list[Job], cache: Cache, timeout: int, run_seconds: int) -> None:
        self._cache, self._timeout, self._run_seconds = cache, timeout, run_seconds
        self._sources = {folder: digest_of_folder(folder) for folder in {j.folder for j in jobs}}
        self._assembler = Program.find("SPIRV_AS", "spirv-as")
        self._vkrun = Program.find("VKRUN", "vkrun")
        self._translator = None
        if tools.find("DXIL_SPIRV", "dxil-spirv"):
            self._translator = Program.find("DXIL_SPIRV", "dxil-spirv")
        try:
            self.device = Command([self._vkrun.path, "--query"]).run(cache.folder, timeout)
        except Failed as error:
            raise SetupError(f"no usable Vulkan device: {error}") from error
        if "\nvalidation " not in self.device:
            raise SetupError(f"{self._vkrun.path} is out of date; build it again")

    @property
    def can_translate(self) -> bool:
        return self._translator is not None

    def compile(self, compiler: Program, job: Job) -> bytes:
        with tempfile.TemporaryDirectory() as work:
            output = Path(work, "out")
            Command([compiler.path, *job.flags, "-Fo", str(output)]).run(job.folder, self._timeout)
            if not output.is_file():
                raise Failed("it wrote no shader")
            return output.read_bytes()

    def compile_once(self, compiler: Program, job: Job) -> bytes:
        key = digest(compiler.identity, self._sources[job.folder], *job.flags)
        if (known := self._cache.get(key)) is None:
            self._cache.put(key, known := {"out": self.compile(compiler, job)})
        return known["out"]

    def translate(self, container: bytes, entry: str | None) -> bytes:
        return self._translate(container, ["--entry", entry] if entry else [])

    def entries_of_library(self, container: bytes) -> list[str]:
        listing = self._translate(container, ["--debug-all-entry-points", "--asm"]).decode()
        return re.findall(r"^// =+ (\S+) =+$", listing, re.MULTILINE)

    def _translate(self, container: bytes, more: list[str]) -> bytes:
        assert self._translator
        flags = ["in", *DXIL_SPIRV_FLAGS, "--use-reflection-names", *more, "--output", "out"]
        command = Command([self._translator.path, *flags])
        return self._run_once(self._translator, command, {"in": container}).get("out", b"")

    def assemble(self, text: str) -> bytes:
        flags = ["--target-env", "vulkan1.0", "in", "-o", "out"]
        return self._run_once(
            self._assembler, Command([self._assembler.path, *flags]), {"in": text.encode()}
        )["out"]

    def execute(self, job: str, files: Files, variables: Mapping[str, str], patience: int) -> Files:
        """Gives the files that changed."""
        environment = {"MESA_SHADER_CACHE_DIR": str(self._cache.folder), **ZEROED, **variables}
        command = Command([self._vkrun.path], job, environment, self._run_seconds * patience)
        return self._run_once(self._vkrun, command, files)

    def _run_once(self, program: Program, command: Command, files: Files) -> Files:
        key = digest(program.identity, self.device, repr(command), *files, *files.values())
        if (known := self._cache.get(key)) is None:
            try:
                known = self._changes(command, files)
            except Spent as error:
                known = {SPENT: str(error).encode()}
            self._cache.put(key, known)
        if SPENT in known:
            raise Spent(known[SPENT].decode())
        return known

    def _changes(self, command: Command, files: Files) -> Files:
        with tempfile.TemporaryDirectory() as work:
            write_files(Path(work), files)
            command.run(Path(work), self._timeout)
            after = {path.name: path.read_bytes() for path in Path(work).iterdir()}
        return {name: data for name, data in after.items() if data != files.get(name)}


def write_files(folder: Path, files: Files) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)
