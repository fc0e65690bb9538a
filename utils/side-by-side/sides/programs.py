"""Runs the compilers, dxil-spirv, spirv-as and vkrun: each within a time limit, and only once."""

import contextlib
import os
import resource
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import tools
from harness.routes import DXIL_SPIRV_FLAGS
from harness.verdict import SetupError

from .cache import Cache, Files, digest, digest_of_folder
from .joblist import Job

BUILT_PROGRAMS = Path(__file__).resolve().parents[3] / "build/bin"
IN_ORDER = {"LP_NUM_THREADS": "0"}
"""Makes lavapipe run groups and pixels one after another, so that most races end alike."""


class Failed(Exception):
    """A program gave no result."""


class TimedOut(Failed):
    pass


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
    def __init__(self, jobs: list[Job], cache: Cache, timeout: float) -> None:
        self._cache, self._timeout = cache, timeout
        self._sources = {folder: digest_of_folder(folder) for folder in {j.folder for j in jobs}}
        self._assembler = Program.find("SPIRV_AS", "spirv-as")
        self._vkrun = Program.find("VKRUN", "vkrun")
        self._translator = None
        if tools.find("DXIL_SPIRV", "dxil-spirv"):
            self._translator = Program.find("DXIL_SPIRV", "dxil-spirv")
        try:
            self.device = self._run([self._vkrun.path, "--query"], cache.folder)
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
            self._run([compiler.path, *job.flags, "-Fo", str(output)], job.folder)
            if not output.is_file():
                raise Failed("it wrote no shader")
            return output.read_bytes()

    def compile_once(self, compiler: Program, job: Job) -> bytes:
        key = digest(compiler.identity, self._sources[job.folder], *job.flags)
        if (known := self._cache.get(key)) is None:
            self._cache.put(key, known := {"out": self.compile(compiler, job)})
        return known["out"]

    def translate(self, container: bytes) -> bytes:
        assert self._translator
        flags = ["in", *DXIL_SPIRV_FLAGS, "--use-reflection-names", "--output", "out"]
        return self._run_once(self._translator, flags, {"in": container})["out"]

    def assemble(self, text: str) -> bytes:
        flags = ["--target-env", "vulkan1.0", "in", "-o", "out"]
        return self._run_once(self._assembler, flags, {"in": text.encode()})["out"]

    def execute(self, job: str, files: Files, schedule: Mapping[str, str]) -> Files:
        """Gives the files that changed."""
        shaders = {"MESA_SHADER_CACHE_DIR": str(self._cache.folder)}
        return self._run_once(self._vkrun, [], files, job, {**shaders, **schedule})

    def _run_once(
        self,
        program: Program,
        flags: list[str],
        files: Files,
        stdin: str = "",
        environment: Mapping[str, str] | None = None,
    ) -> Files:
        setting = [program.identity, self.device, str(environment), stdin, *flags]
        key = digest(*setting, *files, *files.values())
        if (known := self._cache.get(key)) is not None:
            return known
        with tempfile.TemporaryDirectory() as work:
            write_files(Path(work), files)
            self._run([program.path, *flags], Path(work), stdin, environment)
            after = {path.name: path.read_bytes() for path in Path(work).iterdir()}
        changed = {name: data for name, data in after.items() if data != files.get(name)}
        self._cache.put(key, changed)
        return changed

    def _run(
        self,
        command: Sequence[str],
        folder: Path,
        stdin: str = "",
        environment: Mapping[str, str] | None = None,
    ) -> str:
        with subprocess.Popen(
            command,
            cwd=folder,
            env={**os.environ, **(environment or {})},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            start_new_session=True,
        ) as process:
            _limit_memory(process.pid)
            try:
                output, _ = process.communicate(stdin, self._timeout)
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                raise TimedOut(f"no result in {self._timeout:g} seconds") from None
        if process.returncode:
            raise Failed(tools.Outcome(process.returncode, output, False).summary)
        return output


def write_files(folder: Path, files: Files) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)


def _limit_memory(process: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        resource.prlimit(process, resource.RLIMIT_CORE, (0, 0))
        resource.prlimit(process, resource.RLIMIT_DATA, (tools.MEMORY_LIMIT,) * 2)
