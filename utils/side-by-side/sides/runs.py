"""Runs one of the two shaders on the data of several trials."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from harness.opcodes import Stage

from . import patches, stages
from .command import Failed, TimedOut
from .data import Trial
from .objects import Objects
from .plan import Plan
from .programs import IN_ORDER, Programs
from .script import Output, Script
from .shader import Shader

PATIENCE = 4
"""Our shader gets this many times the peer's limit, so that a near miss is not `broken`."""


@dataclass(frozen=True)
class Manner:
    """A way to run a shader that its meaning does not depend on."""

    patch: Callable[[bytes], bytes] = bytes
    is_rounding: bool = False
    environment: Mapping[str, str] = field(default_factory=lambda: IN_ORDER)


class Values(NamedTuple):
    output: Output
    before: bytes
    after: bytes


Result = dict[str, Values]


class Runs:
    def __init__(self, programs: Programs, plan: Plan, shader: Shader) -> None:
        self._programs, self._plan, self._shader = programs, plan, shader
        self._patience = 1 if shader is plan.peer else PATIENCE
        self._spirv = patches.prepare(shader)
        self._partner = stages.partner_of(shader)

    def script(self, trials: list[Trial], manner: Manner) -> tuple[Script, list[dict[str, Output]]]:
        """All trials share a pipeline, since compiling it takes longer than they do."""
        script, shader, assemble = Script(), self._shader, self._programs.assemble
        # Making objects can take steps of its own, which must not come between those below.
        made = {trial: Objects(script, self._plan, shader, trial, assemble) for trial in trials}
        outputs: list[dict[str, Output]] = []
        for trial, objects in made.items():
            if outputs:
                script.add("again")
            else:
                self._add_shaders(script, manner)
            objects.bind()
            of_stage = stages.END_STEP[shader.stage](script, shader, self._plan.peer, trial)
            outputs.append(objects.outputs | of_stage)
        return script, outputs

    def together(self, trials: list[Trial], manner: Manner) -> dict[Trial, Result]:
        script, outputs = self.script(trials, manner)
        before = script.files
        after = before | self._programs.execute(
            script.text, before, manner.environment, self._patience
        )
        return {
            trial: {
                name: Values(o, o.select(before[o.file]), o.select(after[o.file]))
                for name, o in named.items()
            }
            for trial, named in zip(trials, outputs)
        }

    def as_many_as_work(self, trials: list[Trial]) -> dict[Trial, Result]:
        """Some data makes a loop endless or the driver crash; that costs only its profile."""
        try:
            return self.together(trials, Manner())
        except Failed as first:
            results: dict[Trial, Result] = {}
            for profile in dict.fromkeys(trial.profile for trial in trials):
                try:
                    results |= self.together([t for t in trials if t.profile == profile], Manner())
                except Failed as error:
                    # The first profile is the mildest, so the rest would only use up more time.
                    if not results and isinstance(error, TimedOut):
                        break
            if not results:
                raise first
            return results

    def _add_shaders(self, script: Script, manner: Manner) -> None:
        shaders = [(manner.patch(self._spirv), self._shader.entry)]
        if self._partner:
            place = 1 if self._shader.stage == Stage.VERTEX else 0
            shaders.insert(place, (self._programs.assemble(self._partner), "main"))
        for binary, entry in shaders:
            script.add("shader", script.file(binary, "spv"), entry)
