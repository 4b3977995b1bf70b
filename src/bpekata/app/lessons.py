"""What there is to read about a kata: its task, its hints, its note and its reference."""

import ast
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from bpekata.app.practice import current
from bpekata.app.session import Session
from bpekata.course.catalogue import Kata, find
from bpekata.course.mistakes import mistakes
from bpekata.course.stubs import stub
from bpekata.grading.sources import Reader
from bpekata.grading.verdict import Verdict
from bpekata.runner.failure import Failed


@dataclass(frozen=True)
class Task:
    kata: Kata
    stub: str


@dataclass(frozen=True)
class Hint:
    kata: Kata
    title: str
    text: str  # Markdown


@dataclass(frozen=True)
class Explanation:
    """Both pieces of code are without their docstrings, which would be the same."""

    kata: Kata
    yours: str | None
    reference: str


def task(session: Session, name: str | None) -> Task:
    kata = find(name) if name else current(session, None).kata
    return Task(kata, stub(kata))


def next_hints(session: Session, verdict: Verdict) -> list[Hint]:
    """Return the next unseen hint, those for current mistakes first. After the last, return all."""
    kata = verdict.kata
    named = verdict.failure.mistakes if verdict.failure else []
    hints = {name: Hint(kata, mistakes()[name].headline, mistakes()[name].hint) for name in named}
    for number, text in enumerate(kata.hints, 1):
        hints[str(number)] = Hint(kata, f"hint {number} of {len(kata.hints)}", text)
    seen = {event.detail for event in session.history.since_reset(kata.id) if event.what == "hint"}
    for key, hint in hints.items():
        if key not in seen:
            session.history.record(kata.id, "hint", key)
            return [hint]
    return list(hints.values())


def explain(
    session: Session, name: str | None, confirm: Callable[[Kata], bool]
) -> Explanation | None:
    """Return the reference beside the answer. Before a pass this needs `confirm`, and is a hint."""
    verdict = current(session, name, prefer_passed=True)
    kata, yours = verdict.kata, None
    if verdict.state != "passed":
        if not confirm(kata):
            return None
        session.history.record(kata.id, "hint", "answer")
    if verdict.state != "todo":
        with suppress(Failed):
            yours = _without_docstrings(Reader().source(verdict.path).text)
    return Explanation(kata, yours, _without_docstrings(kata.solution.read_text("utf-8")))


def _without_docstrings(source: str) -> str:
    skipped: set[int] = set()
    with suppress(SyntaxError):
        for node in ast.walk(ast.parse(source)):
            match node:
                case ast.Expr(value=ast.Constant(value=str()), end_lineno=int(last)):
                    skipped.update(range(node.lineno, last + 1))
    lines = enumerate(source.split("\n"), 1)
    return "\n".join(line for number, line in lines if number not in skipped)
