"""What grading a mock gives, in any round."""

from dataclasses import dataclass, field

from bpekata.grading.mock_tests import ExampleCall
from bpekata.runner.failure import Failure

LOCATING_SECONDS = 15


@dataclass(frozen=True)
class Judgement:
    """The candidate is told `passed` and `failure`. The rest is kept for the debrief."""

    passed: list[str]  # parts
    failure: Failure | None
    assumed: dict[str, str] = field(default_factory=dict)  # the code's own rules, by topic
    mistakes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ExampleRun:
    """What the visible example gave, as far as it got."""

    calls: list[ExampleCall]
    failure: Failure | None

    @property
    def passed(self) -> bool:
        return not self.failure and all(each.expected in (None, each.actual) for each in self.calls)
