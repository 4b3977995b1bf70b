"""Choose the next hint."""

from dataclasses import dataclass

from bpekata.course.mistakes import mistakes
from bpekata.grading.verdict import Verdict
from bpekata.practice.history import History


@dataclass(frozen=True)
class Hint:
    title: str
    text: str


def next_hints(verdict: Verdict, history: History) -> list[Hint]:
    """Return the next unseen hint, those for current mistakes first. After the last, return all."""
    kata = verdict.kata
    named = verdict.failure.mistakes if verdict.failure else []
    hints = {name: Hint(mistakes()[name].headline, mistakes()[name].hint) for name in named}
    for number, text in enumerate(kata.hints, 1):
        hints[str(number)] = Hint(f"hint {number} of {len(kata.hints)}", text)
    seen = {event.detail for event in history.attempt(kata.id) if event.what == "hint"}
    for key, hint in hints.items():
        if key not in seen:
            history.record(kata.id, "hint", key)
            return [hint]
    return list(hints.values())
