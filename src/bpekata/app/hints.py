"""A kata's hints: named mistakes first, then the place of the bug, and then the general ones."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from bpekata.app.locating import Searched, latest_search, location
from bpekata.app.reports import UNCHANGED
from bpekata.app.session import Session
from bpekata.course.catalogue import Kata
from bpekata.course.mistakes import mistakes
from bpekata.grading.verdict import Verdict
from bpekata.markdown import with_code
from bpekata.text import diff


@dataclass(frozen=True)
class Hint:
    key: str  # by which the history knows it
    kata: Kata
    title: str
    text: str  # Markdown
    line: int | None = None  # in the learner's file
    code: str = ""  # the text of that line
    diff: str = ""


def next_hints(session: Session, verdict: Verdict) -> list[Hint]:
    """Return the next hint that has not been seen. After the last one, return them all."""

    def about_the_bug() -> Iterator[Hint]:
        if verdict.failure and verdict.snapshot and verdict.failure.kind != "missing":
            searched = Searched(verdict.snapshot.source, location(session, verdict))
            steps = list(_steps_to_the_bug(verdict.kata, searched))
            if searched.key("locate") in seen:  # That has shown it all.
                seen.update(hint.key for hint in steps)
            yield from steps

    seen, earlier = _seen(session, verdict), []
    for hint in _hints(verdict, about_the_bug()):
        if hint.key not in seen:
            session.history.record(verdict.kata.id, "hint", hint.key)
            return [hint]
        earlier.append(hint)
    return earlier


def hints_so_far(session: Session, verdict: Verdict) -> list[Hint]:
    """Return the hints that have been seen and still apply. Nothing is searched or recorded."""
    if verdict.state == "passed":
        return []
    seen, about_the_bug = _seen(session, verdict), []
    if verdict.failure and (searched := latest_search(session, verdict)):
        steps = [*_steps_to_the_bug(verdict.kata, searched), _everything(verdict.kata, searched)]
        fullest = [hint for hint in steps if hint.key in seen][-1:]
        about_the_bug = [now for hint in fullest if (now := _as_it_is_now(hint, searched, verdict))]
    return [hint for hint in _hints(verdict, about_the_bug) if hint.key in seen]


def _seen(session: Session, verdict: Verdict) -> set[str]:
    events = session.history.since_reset(verdict.kata.id)
    return {event.detail for event in events if event.what == "hint"}


def _hints(verdict: Verdict, about_the_bug: Iterable[Hint]) -> Iterator[Hint]:
    kata, failure = verdict.kata, verdict.failure
    for name in failure.mistakes if failure else []:
        also = "" if failure and name == failure.main_mistake else "also: "
        yield Hint(name, kata, also + mistakes()[name].headline, mistakes()[name].hint)
    for name in failure.missed[:1] if failure else []:
        mistake = mistakes()[name]
        text = f"That tokenizer's mistake is: “{mistake.headline}”. {mistake.rule}"
        yield Hint(f"missed {name}", kata, f"your tests miss the mistake `{name}`", text)
    yield from about_the_bug
    for number, text in enumerate(kata.hints, 1):
        yield Hint(str(number), kata, f"hint {number} of {len(kata.hints)}", text)


def _steps_to_the_bug(kata: Kata, searched: Searched) -> Iterator[Hint]:
    """Yield the function, then the line, and only then the edit, as far as these are known."""
    source, found = searched
    functions = [n for n in ast.walk(ast.parse(source.text)) if isinstance(n, ast.FunctionDef)]
    if found.function and len(functions) > 1:
        text = f"Look in `{found.function}`." + " The next hint gives the line." * bool(found.line)
        yield Hint(searched.key("function"), kata, "where the bug is", text)
    if found.line or found.proof:
        text = with_code(found.message) + " The next hint shows the edit." * bool(found.fixed)
        title = f"line {found.line}" if found.line else "what goes wrong"
        yield Hint(searched.key("line"), kata, title, text, found.line, source.line(found.line))
    if found.fixed:
        yield replace(_everything(kata, searched), key=searched.key("edit"), title="the edit")


def _everything(kata: Kata, searched: Searched) -> Hint:
    source, found = searched
    title = f"look in `{found.function}`" if found.function else "what was found"
    key, text = searched.key("locate"), with_code(found.message)
    if found.fixed:
        edit = diff(source.text, found.fixed)
        return Hint(key, kata, title, f"{text} {UNCHANGED}", found.line, diff=edit)
    return Hint(key, kata, title, text, found.line, source.line(found.line))


def _as_it_is_now(hint: Hint, searched: Searched, verdict: Verdict) -> Hint | None:
    """Follow a hint's line to where it has moved. Once that line is changed, the hint is spent."""
    source = verdict.snapshot.source if verdict.snapshot else None
    if source == searched.source:
        return hint
    line = searched.line_in(source) if source and hint.line else None
    if source and hint.line and not line:
        return None
    text = hint.text.removesuffix(f" {UNCHANGED}").partition(" The next hint")[0]
    text += " That was about the failure that you had then. Ask again to look at the new code."
    return replace(hint, title="before your latest changes", line=line, text=text)
