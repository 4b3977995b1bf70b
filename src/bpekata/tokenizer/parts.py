"""The katas that a tokenizer is made of: the references, or a learner's own where they pass."""

from collections.abc import Callable
from types import ModuleType

from bpekata.course.catalogue import find


class Parts:
    """`own` gives the learner's module for a kata's number, or None. Each use is noted."""

    def __init__(self, own: Callable[[int], ModuleType | None] | None = None) -> None:
        self._own = own
        self.used: dict[int, ModuleType | None] = {}

    def mine(self, number: int) -> ModuleType | None:
        """Return the learner's module, or None where the reference is to stand in."""
        if number not in self.used:
            self.used[number] = self._own(number) if self._own else None
        return self.used[number]

    def __getitem__(self, number: int) -> ModuleType:
        return self.mine(number) or find(number).reference()
