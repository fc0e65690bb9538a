"""Takes one job from its flags to a verdict."""

import contextlib
import functools
import shlex
import struct
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from harness import container

from .command import Failed, TimedOut
from .compare import Comparison, changed_words
from .data import Trial, trials
from .joblist import Job
from .module import Module
from .plan import Plan
from .programs import IN_ORDER, Program, Programs, write_files
from .rounding import round_differently
from .runs import Manner, Result, Runs
from .shader import Shader
from .undefined import define_undefined
from .verdict import FAILING, Finding, Stop, Verdict

OTHER_ROUNDINGS = [
    Manner(functools.partial(round_differently, pattern=pattern, units=sign * units), True)
    for pattern, units in enumerate((4, 8, 16, 16))
    for sign in (1, -1)
]
DEFINED = Manner(define_undefined, environment={**IN_ORDER, "MALLOC_PERTURB_": "194"})
"""Groupshared memory starts as bytes of 0x3d instead of zeros."""
AT_ONCE = Manner(environment={"LP_NUM_THREADS": "4"})
NARROW_WAVES = Manner(environment={"LP_NUM_THREADS": "0", "LP_NATIVE_VECTOR_WIDTH": "128"})
SHOWN_MISMATCHES, SHOWN_EXCUSES = 20, 3
FEWEST_FRUITFUL_TRIALS, FURTHER_SEEDS = 3, 8


@dataclass(frozen=True)
class Setting:
    programs: Programs
    compiler: Program
    peer: Program
    seeds: int
    keep: Path | None


class Judge:
    def __init__(self, setting: Setting, job: Job) -> None:
        self._setting, self._job, self._programs = setting, job, setting.programs
        self._kept: dict[str, dict[str, bytes]] = {"ours": {}, "peer": {}}
        self._report: list[str] = []

    def judge(self) -> Finding:
        try:
            finding = self._judge_entries(*self._compile())
        except Stop as stop:
            finding = Finding(stop.verdict, str(stop))
        if self._setting.keep and finding.verdict != Verdict.NOT_COMPILED:
            self._keep(self._setting.keep / self._job.name.replace(":", "-"), finding)
        return finding

    def _compile(self) -> tuple[bytes, bytes]:
        setting, job = self._setting, self._job
        if "-spirv" not in job.flags and not self._programs.can_translate:
            raise Stop(Verdict.UNSUPPORTED, "dxil-spirv is missing")
        try:
            ours = self._programs.compile(setting.compiler, job)
        except Failed as error:
            raise Stop(Verdict.NOT_COMPILED, str(error)) from error
        self._kept["ours"]["compiled"] = ours
        try:
            theirs = self._programs.compile_once(setting.peer, job)
        except Failed as error:
            raise Stop(Verdict.PEER_FAILED, str(error)) from error
        self._kept["peer"]["compiled"] = theirs
        return theirs, ours

    def _judge_entries(self, theirs: bytes, ours: bytes) -> Finding:
        """Stops at the first entry point that fails, so that its files are the ones kept."""
        findings = []
        for entry in self._entries(theirs) or [None]:
            try:
                peer = self._load(theirs, entry, Verdict.REFUSED)
                finding = self._compare(Plan(peer, self._load(ours, entry, Verdict.BROKEN)))
            except Stop as stop:
                finding = Finding(stop.verdict, str(stop))
            if entry and (finding.detail or finding.verdict != Verdict.SAME):
                finding = replace(finding, detail=f"{entry}: {finding.detail or 'no output'}")
            if finding.verdict in FAILING:
                return finding
            findings.append(finding)
        same = [finding for finding in findings if finding.verdict == Verdict.SAME]
        return Finding(
            (same or findings)[0].verdict,
            "; ".join(finding.detail for finding in findings if finding.detail),
            sum(finding.compared for finding in same),
            sum(finding.excused for finding in same),
        )

    def _entries(self, binary: bytes) -> list[str | None]:
        """Empty where there is nothing to choose."""
        with _reading(Verdict.REFUSED):
            if not self._is_dxil(binary):
                entries = Module(binary).entries
                return [entry.name for entry in entries if len(entries) > 1]
            if not container.is_library(binary):
                return []
            if not (names := self._programs.entries_of_library(binary)):
                raise Stop(Verdict.UNSUPPORTED, "it has no entry point")
            return [*names]

    def _is_dxil(self, binary: bytes) -> bool:
        return binary.startswith(b"DXBC") and self._programs.can_translate

    def _load(self, binary: bytes, entry: str | None, otherwise: Verdict) -> Shader:
        with _reading(otherwise):
            if self._is_dxil(binary):
                return Shader(self._programs.translate(binary, entry), True, None)
            return Shader(binary, False, entry)

    def _compare(self, plan: Plan) -> Finding:
        peer, ours = (Runs(self._programs, plan, shader) for shader in (plan.peer, plan.ours))
        shown = trials(range(1))[0]
        try:
            comparisons = self._run_both(peer, ours)
            _excuse(comparisons, peer, plan)
            self._describe(plan, comparisons)
            shown = max(comparisons, key=lambda trial: bool(comparisons[trial].open))
            return _conclude(comparisons)
        finally:
            if self._setting.keep:
                for side, runs in (("peer", peer), ("ours", ours)):
                    script, _ = runs.script([shown], Manner())
                    self._kept[side] |= script.files | {"job.txt": script.text.encode()}

    def _run_both(self, peer: Runs, ours: Runs) -> dict[Trial, Comparison]:
        try:
            expected = _expectations(peer, self._setting.seeds)
        except Failed as error:
            verdict = Verdict.TIMED_OUT if isinstance(error, TimedOut) else Verdict.REFUSED
            raise Stop(verdict, str(error)) from error
        try:
            actual = ours.together(list(expected), Manner())
        except Failed as error:
            raise Stop(Verdict.BROKEN, str(error)) from error
        return {trial: Comparison(expected[trial], actual[trial]) for trial in expected}

    def _describe(self, plan: Plan, comparisons: dict[Trial, Comparison]) -> None:
        for side, shader in (("the peer", plan.peer), ("the compiler", plan.ours)):
            if names := plan.lone_resources(shader):
                self._report.append(f"only {side} has: {', '.join(names)}")
        for trial, c in comparisons.items():
            counts = f"{c.changed} words changed, {len(c.open)} differ, {len(c.excused)} excused"
            self._report.append(f"{trial}: {counts}")
        for trial, c in comparisons.items():
            self._report += [f"{trial}: {m.in_full()}" for m in c.open[:SHOWN_MISMATCHES]]
        for trial, c in comparisons.items():
            self._report += [f"{trial}: excused: {m.in_full()}" for m in c.excused[:SHOWN_EXCUSES]]

    def _keep(self, folder: Path, finding: Finding) -> None:
        lines = [f"cd {shlex.quote(str(self._job.folder))}"]
        for side, compiler in (("ours", self._setting.compiler), ("peer", self._setting.peer)):
            write_files(folder / side, self._kept[side])
            output = str(folder / side / "compiled")
            lines.append(shlex.join([compiler.path, *self._job.flags, "-Fo", output]))
        lines += [f"{finding.verdict.value}: {finding.detail}", *self._report]
        (folder / "report.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


@contextlib.contextmanager
def _reading(otherwise: Verdict) -> Iterator[None]:
    try:
        yield
    except Failed as error:
        raise Stop(otherwise, f"dxil-spirv: {error}") from error
    except (ValueError, LookupError, struct.error) as error:
        raise Stop(otherwise, f"unreadable: {error}") from error


def _expectations(peer: Runs, seeds: int) -> dict[Trial, Result]:
    """Tries further seeds for a shader that does nothing with most data."""
    results = peer.as_many_as_work(trials(range(seeds)))
    if sum(bool(changed_words(result)) for result in results.values()) < FEWEST_FRUITFUL_TRIALS:
        with contextlib.suppress(Failed):
            further = peer.as_many_as_work(trials(range(seeds, seeds + FURTHER_SEEDS)))
            results |= {trial: result for trial, result in further.items() if changed_words(result)}
    return results


def _excuse(comparisons: dict[Trial, Comparison], peer: Runs, plan: Plan) -> None:
    """Runs the peer in other manners, for as long as a mismatch is not accounted for."""
    schedules = [AT_ONCE] if plan.peer.needs_usual_waves else [NARROW_WAVES, AT_ONCE]
    for manner in [*OTHER_ROUNDINGS, DEFINED, *schedules]:
        if not (doubtful := [trial for trial, c in comparisons.items() if c.open]):
            return
        with contextlib.suppress(Failed):
            for trial, result in peer.together(doubtful, manner).items():
                comparisons[trial].excuse(result, manner.is_rounding)


def _conclude(comparisons: dict[Trial, Comparison]) -> Finding:
    counted = [c for c in comparisons.values() if c.open or c.is_stable]
    compared, excused = sum(c.changed for c in counted), sum(len(c.excused) for c in counted)
    if differing := {trial: c.open for trial, c in comparisons.items() if c.open}:
        trial, mismatches = next(iter(differing.items()))
        count = f"{sum(map(len, differing.values()))} words in {len(differing)} trials"
        return Finding(Verdict.DIFFERENT, f"{count}; {trial}: {mismatches[0]}", compared, excused)
    unstable = len(comparisons) - len(counted)
    detail = f"{unstable} of {len(comparisons)} trials are unstable" if unstable else ""
    if compared:
        return Finding(Verdict.SAME, detail, compared, excused)
    return Finding(Verdict.UNSTABLE if unstable else Verdict.NO_OUTPUT, detail)
