"""Compiles and runs cases, and finds out which of them are to blame when that fails."""

import json
import re

from harness import executors, pipeline, routes
from harness.compilers import SOURCE, Driver
from harness.tools import Workspace
from harness.verdict import Stop

from . import shader
from .cases import Case
from .scalars import Dialect

TARGETS: dict[str, type[routes.Route]] = {"dxil": routes.DxilRoute, "spirv": routes.SpirvRoute}
FAILED = "failed: "
ERROR = re.compile(r"^cases:(\d+):\d+: (?:fatal )?error: (.*)", re.MULTILINE)
Results = dict[int, str]
"""For the number of each case, what it showed, or else FAILED and the reason."""


def _pipeline() -> pipeline.Pipeline:
    kinds = {"Zero": "StructuredBuffer", "Shown": "RWStructuredBuffer"}
    resources = [
        {
            "Name": name,
            "Kind": kind,
            "DirectXBinding": {"Register": register, "Space": 0},
            "VulkanBinding": {"Binding": register},
        }
        for register, (name, kind) in enumerate(kinds.items())
    ]
    root = {
        "Shaders": [{"Stage": "Compute", "Entry": "main"}],
        "Buffers": [{"Name": name, "Format": "UInt32", "FillSize": shader.SIZE} for name in kinds],
        "DescriptorSets": [{"Resources": resources}],
    }
    return pipeline.parse(json.dumps(root))


class Runner:
    """One compiler on one target."""

    def __init__(self, compiler: str, target: str, work: Workspace) -> None:
        self._route = TARGETS[target](Driver(compiler, ""))
        self._executor = executors.for_route(self._route, work)[0]
        self._work = work

    def run(self, dialect: Dialect, cases: list[Case]) -> Results:
        if not cases:
            return {}
        try:
            built = self._build(dialect, cases)
        except Stop as stop:
            refused = self._refusals(dialect, cases, stop)
            if not refused:
                return self._run_halves(dialect, cases, stop)
            return refused | self.run(dialect, [c for c in cases if c.number not in refused])
        description = _pipeline()
        try:
            self._executor.run([built], description, self._work)
        except Stop as stop:
            return self._run_halves(dialect, cases, stop)
        shown = description.buffers[1].elements[0]
        return {case.number: shader.read(shown, case) for case in cases}

    def _run_halves(self, dialect: Dialect, cases: list[Case], stop: Stop) -> Results:
        if len(cases) == 1:
            return {cases[0].number: FAILED + stop.detail}
        half = len(cases) // 2
        return self.run(dialect, cases[:half]) | self.run(dialect, cases[half:])

    def _build(self, dialect: Dialect, cases: list[Case]) -> routes.Built:
        (self._work.folder / "log.txt").write_text("")
        (self._work.folder / SOURCE).write_text(shader.source(dialect, cases))
        return self._route.build(["-T", "cs_6_2", "-no-warnings", *dialect.flags], self._work)

    def _refusals(self, dialect: Dialect, cases: list[Case], stop: Stop) -> Results:
        """The cases that the errors of the last build name, or else one found by bisection."""
        while not (errors := ERROR.findall((self._work.folder / "log.txt").read_text())):
            if len(cases) == 1:
                return {cases[0].number: FAILED + stop.detail}
            half = len(cases) // 2
            for part in (cases[:half], cases[half:]):
                try:
                    self._build(dialect, part)
                except Stop as again:
                    cases, stop = part, again
                    break
            else:
                return {}
        return {int(line) - 1: FAILED + message for line, message in reversed(errors)}
