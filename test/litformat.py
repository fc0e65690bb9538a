"""lit's shell tests, each of which also reports what it has left unjudged."""

import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import lit.formats
import lit.Test
import lit.TestRunner
from lit.BooleanExpression import BooleanExpression

REQUIREMENT = re.compile(r"(?m)^\W*REQUIRES:(.*)")
GUARD = re.compile(r"%if (.*?) %\{")
FIRST_PART = re.compile(r"(?m)^(?:#|//|;)--- ")


class ReportingTest(lit.formats.ShTest):  # type: ignore[misc]
    """The metric `not_judged` lists pairs of a reason and what it kept from being judged."""

    def __init__(self, known_features: set[str]) -> None:
        super().__init__(execute_external=True)
        self._known_features = known_features

    def execute(self, test: Any, lit_config: Any) -> Any:
        text = Path(test.getSourcePath()).read_text(errors="replace")
        script = FIRST_PART.split(text)[0]
        conditions = " ".join([*REQUIREMENT.findall(script), *GUARD.findall(script)])
        if unknown := set(re.findall(r"[\w.-]+", conditions)) - self._known_features:
            return lit.Test.Result(lit.Test.UNRESOLVED, f"no such feature: {' '.join(unknown)}")

        notes = Path(lit.TestRunner.getTempPaths(test)[1] + ".not-judged")
        notes.unlink(missing_ok=True)
        preamble = [f"export NOT_JUDGED={shlex.quote(str(notes)).replace('%', '%%')}"]
        result = lit.TestRunner.executeShTest(test, lit_config, True, [], preamble)
        if result.code == lit.Test.UNSUPPORTED:
            gaps = [[f"no {_missing(test)}", "all of it"]]
        else:
            gaps = [*_guarded_lines(test, script), *_read_notes(notes)]
        if gaps:
            result.addMetric("not_judged", lit.Test.JSONMetricValue(gaps))
        return result


def _missing(test: Any) -> str:
    if test.config.unsupported:
        # These are what a lit.local.cfg asks of a whole folder.
        return ", ".join(sorted({"llvm-22", "vulkan"} - test.config.available_features))
    return ", ".join(test.getMissingRequiredFeatures())


def _guarded_lines(test: Any, script: str) -> Iterator[list[str]]:
    for number, line in enumerate(script.splitlines(), 1):
        for condition in GUARD.findall(line):
            if not BooleanExpression.evaluate(condition, test.config.available_features):
                yield [f"no {condition}", f"line {number}"]


def _read_notes(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return [line.split("\t", 1) for line in dict.fromkeys(lines)]
