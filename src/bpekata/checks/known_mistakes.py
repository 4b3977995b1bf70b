"""Name a failed assertion's mistake, by comparing the answer with wrong versions of a function."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from bpekata.checks.outcomes import outcome
from bpekata.checks.spy import Spy
from bpekata.course.mistakes import WrongCode, wrong_versions


@dataclass(frozen=True)
class KnownMistakes:
    """Wrong versions of a function, and some arguments on which they all differ from each other.

    `collect` turns what the function returns, such as a generator, into a value to compare.
    """

    function: str
    probes: Sequence[tuple[Any, ...]]
    mistakes: Sequence[WrongCode]
    collect: Callable[[Any], object] = lambda result: result

    def name(self, kata: Spy) -> str:
        """Return the mistake's name, or "", as the message of an assertion that has failed."""
        failed, name = kata.recent[-1], self.identify(kata)
        outcome(kata.run, failed)  # The report shows the latest call, which has to be this one.
        return name

    def identify(self, kata: Spy) -> str:
        """Return the name of the version that agrees with the answer on every probe, or ""."""

        def results(function: Callable[..., object]) -> list[object]:
            return [outcome(lambda a=args: self.collect(function(*a))) for args in self.probes]

        yours = results(getattr(kata, self.function))
        if yours == results(getattr(kata.reference, self.function)):
            return ""  # Some mistakes, such as reading too far, do not show in a result.
        versions = wrong_versions(self.function, self.mistakes)
        return next((name for name, wrong in versions if results(wrong) == yours), "")
