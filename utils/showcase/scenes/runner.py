"""Hands a shader and its inputs to the runner."""

import json
import struct
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

SHOWCASE = Path(__file__).resolve().parent.parent
Node = dict[str, Any]


def bits(values: Iterable[float]) -> list[int]:
    """Floats as words, for a buffer that mixes them with integers."""
    return [int.from_bytes(struct.pack("<f", value), "little") for value in values]


def bind(**kinds: str) -> list[Node]:
    """Numbers the resources in order, as the shaders number their registers."""
    resources = [
        {
            "Name": name,
            "Kind": kind,
            "DirectXBinding": {"Register": number, "Space": 0},
            "VulkanBinding": {"Binding": number},
        }
        for number, (name, kind) in enumerate(kinds.items())
    ]
    return [{"Resources": resources}]


def _compilations(shaders: list[Node]) -> dict[str, str]:
    """The flags for each output file. Ray shaders come as one library."""
    if shaders[0]["Stage"] == "RayGeneration":
        return {"%t.lib": "-T lib_6_3"}
    entries = {shader["Stage"][0].lower(): shader["Entry"] for shader in shaders}
    return {f"%t.{stage}": f"-T {stage}s_6_0 -E {entry}" for stage, entry in entries.items()}


def run(source: str, pipeline: Node, options: list[str]) -> None:
    outputs = _compilations(pipeline["Shaders"])
    lines = [
        *(f"# RUN: %dxc_target {flags} -Fo {file} %t/source" for file, flags in outputs.items()),
        "# RUN: %offloader %t/pipeline.yaml " + " ".join(outputs),
        "#--- source",
        (SHOWCASE / source).read_text(),
        "#--- pipeline.yaml",
        json.dumps(pipeline),
    ]
    with tempfile.TemporaryDirectory() as folder:
        test = Path(folder, source).with_suffix(".test")
        test.write_text("\n".join(lines))
        runner = SHOWCASE.parent / "runner" / "run"
        command = [str(runner), str(test), "--tsv", str(test.with_suffix(".tsv")), *options]
        if subprocess.run(command).returncode:
            raise SystemExit(f"error: {source} did not pass")
