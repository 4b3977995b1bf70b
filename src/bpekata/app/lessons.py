"""What there is to read about a kata: its task, its note and its reference."""

import ast
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from bpekata.app.practice import current
from bpekata.app.session import Session
from bpekata.course.catalogue import Kata, find, katas
from bpekata.course.stubs import stub
from bpekata.grading.sources import Reader
from bpekata.grading.verdict import Verdict
from bpekata.runner.failure import Failed


@dataclass(frozen=True)
class Task:
    kata: Kata
    stub: str


@dataclass(frozen=True)
class Explanation:
    """The reference and the answer, both without their docstrings, which would be the same."""

    kata: Kata
    yours: str | None
    reference: str


def task(session: Session, name: str | None) -> Task:
    kata = find(name) if name else current(session, None).kata
    return Task(kata, stub(kata))


def neighbours(kata: Kata) -> tuple[Kata | None, Kata | None]:
    """Return the katas before and after this one."""
    by_number = {each.number: each for each in katas()}
    return by_number.get(kata.number - 1), by_number.get(kata.number + 1)


def explain(
    session: Session, name: str | None, confirm: Callable[[Kata], bool]
) -> Explanation | None:
    """Return the reference beside the answer.

    Before the kata has passed, this needs `confirm` and counts as a hint.
    """
    verdict = current(session, name, prefer_passed=True)
    kata = verdict.kata
    if verdict.state != "passed":
        if not confirm(kata):
            return None
        session.history.record(kata.id, "hint", "answer")
    return explanation(verdict)


def is_revealed(session: Session, verdict: Verdict) -> bool:
    """Say whether the reference may be shown: after a pass, or once it has been asked for."""
    events = session.history.since_reset(verdict.kata.id)
    return verdict.state == "passed" or any(
        (e.what, e.detail) == ("hint", "answer") for e in events
    )


def explanation(verdict: Verdict) -> Explanation:
    kata, yours = verdict.kata, None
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
