"""What can be said of a job."""

from dataclasses import dataclass
from enum import Enum


class Verdict(Enum):
    SAME = "same"
    DIFFERENT = "different"
    BROKEN = "broken"
    NOT_COMPILED = "not-compiled"
    PEER_FAILED = "peer-failed"
    UNSUPPORTED = "unsupported"
    INTERFACE = "interface"
    REFUSED = "refused"
    TIMED_OUT = "timed-out"
    NO_OUTPUT = "no-output"
    UNSTABLE = "unstable"


JUDGED = (Verdict.SAME, Verdict.DIFFERENT)
FAILING = (Verdict.DIFFERENT, Verdict.BROKEN, Verdict.INTERFACE)
WHY_NOT_JUDGED = {
    Verdict.BROKEN: "the peer's shader runs, and the compiler's does not",
    Verdict.NOT_COMPILED: "the compiler does not compile it",
    Verdict.PEER_FAILED: "the peer does not compile it",
    Verdict.UNSUPPORTED: "a stage or a resource is beyond this tool",
    Verdict.INTERFACE: "the two shaders cannot be given the same resources",
    Verdict.REFUSED: "dxil-spirv or the driver refused the peer's shader",
    Verdict.TIMED_OUT: "the peer's shader ran out of time",
    Verdict.NO_OUTPUT: "no output changed",
    Verdict.UNSTABLE: "the peer's own runs disagree",
}


class Stop(Exception):
    """Ends a job before its values are compared."""

    def __init__(self, verdict: Verdict, detail: str) -> None:
        super().__init__(detail)
        self.verdict = verdict


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    detail: str = ""
    compared: int = 0
    """Words that the peer changed, in the trials that count."""
    excused: int = 0
    """Words that differ, but no more than between the peer's own runs."""
