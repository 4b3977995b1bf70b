"""What there is to read about a kata: its task, its hints, its note and its reference."""

import ast
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from bpekata.app.locating import diff, location
from bpekata.app.practice import current
from bpekata.app.reports import UNCHANGED
from bpekata.app.session import Session
from bpekata.course.catalogue import Kata, find, katas
from bpekata.course.mistakes import mistakes
from bpekata.course.stubs import stub
from bpekata.grading.sources import Reader
from bpekata.grading.verdict import Verdict
from bpekata.markdown import escaped
from bpekata.runner.failure import Failed
from bpekata.runner.snapshot import Source


@dataclass(frozen=True)
class Task:
    kata: Kata
    stub: str


@dataclass(frozen=True)
class Hint:
    kata: Kata
    title: str
    text: str  # Markdown
    line: int | None = None  # in the learner's file
    code: str = ""  # the text of that line
    diff: str = ""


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


def next_hints(session: Session, verdict: Verdict) -> list[Hint]:
    """Return the next hint that has not been seen. After the last one, return them all.

    Those for named mistakes come first, then the place of the bug, and then the general ones.
    """
    kata = verdict.kata
    seen = {event.detail for event in session.history.since_reset(kata.id) if event.what == "hint"}
    earlier = []
    for key, hint in _hints(session, verdict):
        if key not in seen:
            session.history.record(kata.id, "hint", key)
            return [hint]
        earlier.append(hint)
    return earlier


def _hints(session: Session, verdict: Verdict) -> Iterator[tuple[str, Hint]]:
    """Yield each hint with the key by which the history knows it."""
    kata, failure = verdict.kata, verdict.failure
    for name in failure.mistakes if failure else []:
        yield name, Hint(kata, mistakes()[name].headline, mistakes()[name].hint)
    for name in failure.missed[:1] if failure else []:
        mistake = mistakes()[name]
        text = f"That tokenizer's mistake is: “{mistake.headline}”. {mistake.rule}"
        yield f"missed {name}", Hint(kata, f"your tests miss the mistake `{name}`", text)
    if failure and verdict.snapshot and failure.kind != "missing":
        yield from _location_hints(session, verdict, verdict.snapshot.source)
    for number, text in enumerate(kata.hints, 1):
        yield str(number), Hint(kata, f"hint {number} of {len(kata.hints)}", text)


def _location_hints(
    session: Session, verdict: Verdict, source: Source
) -> Iterator[tuple[str, Hint]]:
    """Yield the function, then the line, and only then the edit, as far as these are known.

    A key holds the text of the line, so that a new bug starts again from the first step, and an
    edit elsewhere in the file does not.
    """
    kata, found = verdict.kata, location(session, verdict)
    bug = f"{found.function} {source.line(found.line)}"
    if found.function:
        text = f"Look in `{found.function}`." + " The next hint gives the line." * bool(found.line)
        yield f"function {bug}", Hint(kata, "where the bug is", text)
    if found.line or found.proof:
        code = source.line(found.line)
        text = escaped(found.message) + " The next hint shows the edit." * bool(found.fixed)
        title = f"line {found.line}" if found.line else "what goes wrong"
        yield f"line {bug}", Hint(kata, title, text, found.line, code)
    if found.fixed:
        text = f"With this edit every test passes. {UNCHANGED}"
        yield f"edit {bug}", Hint(kata, "the edit", text, found.line, diff=diff(verdict, found))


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
