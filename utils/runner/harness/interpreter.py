"""Runs a DXIL compute shader on the CPU, through dxrun."""

import os
from dataclasses import astuple

from . import programs, tools
from .buffers import Buffer
from .images import ADDRESS_MODES, Sampler
from .pipeline import Pipeline
from .resources import Resource
from .tools import Workspace
from .verdict import SetupError, Stop, Verdict

VERDICTS = {1: Verdict.INVALID, 3: Verdict.UNDEFINED, 4: Verdict.SKIP}
"""By dxrun's exit status."""
CONSTANT_BUFFER_ROW = 16
BORDER = ADDRESS_MODES.index("Border")


def find(work: Workspace) -> str | None:
    """The dxrun that DXRUN names, or else one built from the sources if LLVM can be found."""
    if os.environ.get("DXRUN"):
        return tools.find("DXRUN")
    if not (config := tools.find("LLVM_CONFIG", "llvm-config-22", "llvm-config-21", "llvm-config")):
        return tools.find("DXRUN", "dxrun")
    outcome = work.run([config, "--includedir", "--libdir"])
    if not outcome.ok:
        raise SetupError(f"{config} failed: {outcome.summary}")
    include, lib = outcome.output.splitlines()
    flags = ["-O1", "-isystem", include, f"-L{lib}", f"-Wl,-rpath,{lib}", "-lLLVM", "-lm"]
    return programs.build("dxrun", flags, work)


def run(dxrun: str, container: bytes, wave_size: int, pipeline: Pipeline, work: Workspace) -> None:
    """Runs the shader and copies what it may have written into the pipeline's buffers."""
    (work.folder / "run.dxo").write_bytes(container)
    command = [dxrun, "run.dxo", "--wave", str(wave_size), "--groups", *map(str, pipeline.groups)]
    for resource in pipeline.resources:
        for index in range(resource.count):
            for place in _places(resource, index):
                command += _bind(resource, index, place, work)
    outcome = work.run(command)
    if not outcome.ok:
        detail = outcome.output.strip() if outcome.status in VERDICTS else outcome.summary
        raise Stop(VERDICTS.get(outcome.status, Verdict.RUN_CRASH), detail)
    for resource in pipeline.resources:
        if resource.register_class == "u":
            _collect(resource, work)


def _places(resource: Resource, index: int) -> list[str]:
    places = []
    if resource.register is not None:
        places.append(f"{resource.register_class}{resource.register + index}:{resource.space}")
    if resource.heap_index is not None:
        places.append(f"{resource.register_class}@{resource.heap_index + index}")
    if len(places) > 1 and resource.register_class == "u":
        raise Stop(Verdict.SKIP, "dxrun: not implemented: a UAV in both a register and a heap")
    return places


def _file(resource: Resource, index: int, suffix: str) -> str:
    return f"{_places(resource, index)[0].replace(':', '-')}.{suffix}"


def _sampler(sampler: Sampler) -> list[str]:
    """Whether it compares is left out: the operation says that."""
    if len(set(sampler.addresses)) > 1 or (sampler.border and BORDER in sampler.addresses):
        raise Stop(Verdict.SKIP, "dxrun: not implemented: this sampler's addressing")
    settings = *sampler.filters, sampler.addresses[0], sampler.comparison, *sampler.levels
    return list(map(str, settings))


def _bind(resource: Resource, index: int, place: str, work: Workspace) -> list[str]:
    if resource.samplers:
        return ["--sampler", place, *_sampler(resource.samplers[index])]
    buffer, file = resource.buffer, _file(resource, index, "bin")
    data = buffer.elements[index]
    if resource.register_class == "b":
        data += bytes(-len(data) % CONSTANT_BUFFER_ROW)
    (work.folder / file).write_bytes(data)
    words = ["--bind", place, file]
    if resource.has_counter:
        (work.folder / _file(resource, index, "counter")).write_bytes(bytes(4))
        words += ["--counter", _file(resource, index, "counter")]
    if resource.texture or resource.kind in ("Buffer", "RWBuffer"):
        words += ["--format", *_format(buffer)]
    if resource.texture and buffer.shape:
        words += ["--shape", *map(str, astuple(buffer.shape))]
    return words


def _format(buffer: Buffer) -> list[str]:
    """Direct3D has no format of 64 bits: such a channel is viewed as two words."""
    scalar = buffer.format
    kind = "sint" if scalar.is_signed_integer else "uint"
    if scalar.reads_as_float:
        kind = "float" if scalar.is_float else "unorm"
    bits, channels = 8 * scalar.size, buffer.channels
    if bits == 64:
        kind, bits, channels = "uint", 32, 2 * channels
    if channels > 4:
        raise Stop(Verdict.SKIP, f"no Direct3D format for {buffer.channels} x {scalar.name}")
    return [kind, str(bits), str(channels)]


def _collect(resource: Resource, work: Workspace) -> None:
    def read(suffix: str) -> list[bytes]:
        files = (_file(resource, index, suffix) for index in range(resource.count))
        return [(work.folder / file).read_bytes() for file in files]

    resource.buffer.elements = read("bin")
    if resource.has_counter:
        resource.buffer.counters = [int.from_bytes(word, "little") for word in read("counter")]
