"""The katas that a tokenizer is made of: the references, or a learner's own where they pass."""

from collections.abc import Callable
from types import ModuleType


class KataModules:
    """`find_own` takes a kata's name, such as "fast_encode", and returns a module or None."""

    def __init__(self, find_own: Callable[[str], ModuleType | None] | None = None) -> None:
        self._find_own = find_own
        self.used: dict[str, ModuleType | None] = {}  # every kata that was asked for

    def learner_module(self, name: str) -> ModuleType | None:
        """Return the learner's module, or None if the built-in code is to be used."""
        if name not in self.used:
            self.used[name] = self._find_own(name) if self._find_own else None
        return self.used[name]
