"""Where one kata stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from bpekata.checks.spy import Timing
from bpekata.course.catalogue import Kata
from bpekata.runner.failure import Failure
from bpekata.runner.snapshot import Snapshot

State = Literal["todo", "failing", "passed"]


@dataclass(frozen=True)
class Verdict:
    kata: Kata
    path: Path
    state: State
    failure: Failure | None = None
    snapshot: Snapshot | None = None  # what was graded; None for a stub, or code that cannot run
    stand_ins: tuple[Kata, ...] = ()  # the earlier katas for which the reference was used
    timings: Sequence[Timing] = ()  # after a pass of a kata that is graded on speed
    failing_own_tests: Sequence[str] = ()  # the names of those that the learner wrote in the file
