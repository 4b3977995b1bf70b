"""Name a failed assertion's mistake, by comparing the answer with wrong versions of a function."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from bpekata.checks.outcomes import outcome
from bpekata.checks.spy import Spy


@dataclass(frozen=True)
class KnownMistakes:
    """Wrong versions of a function, and some arguments on which they all differ from each other.

    `collect` turns what the function returns into what its wrong versions return.
    """

    function: str
    probes: Sequence[tuple[Any, ...]]
    versions: Sequence[tuple[str, Callable[..., object]]]
    collect: Callable[[Any], object] = lambda result: result

    def name(self, kata: Spy) -> str:
        """Return the mistake's name, or "", as the message of an assertion that has failed."""
        failed, name = kata.recent[-1], self.identify(kata)
        outcome(kata.run, failed)  # The report shows the latest call, which has to be this one.
        return name

    def identify(self, kata: Spy) -> str:
        """Return the name of the version that agrees with the answer on every probe, or ""."""

        @cache
        def yours(probe: int) -> object:
            function = getattr(kata, self.function)
            return outcome(lambda: self.collect(function(*self.probes[probe])))

        def agrees(wrong: Callable[..., object]) -> bool:
            return all(yours(i) == outcome(wrong, *args) for i, args in enumerate(self.probes))

        return next((name for name, wrong in self.versions if agrees(wrong)), "")
