"""`make locating`: how often `locate` finds the bug in answers written without sight of it.

Each wrong answer is a right one with some text replaced. A line counts if it is within one line of
that text, or comes with an edit that passes. A function counts if it holds that text, perhaps in a
nested function. Any other line or function misleads.
"""

import ast
import difflib
import statistics
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import click

from bpekata.app import locating
from bpekata.app.results import Location
from bpekata.app.session import Session
from bpekata.course.catalogue import read_toml


def planted_lines(right: str, wrong: str) -> set[int]:
    matcher = difflib.SequenceMatcher(None, right.splitlines(), wrong.splitlines())
    changes = (each for each in matcher.get_opcodes() if each[0] != "equal")
    return {line for *_, start, end in changes for line in range(start, end + 2)}


def holds_the_bug(name: str | None, source: str, labelled: str) -> bool:
    functions = (n for n in ast.walk(ast.parse(source)) if getattr(n, "name", "") == name)
    return any(getattr(n, "name", "") == labelled for each in functions for n in ast.walk(each))


def marks(found: Location, is_right_function: bool, lines: set[int]) -> list[str]:
    if found.proof == "edit" or found.line in lines:
        return ["line", "function"] if is_right_function else ["line"]
    if found.line or (found.function and not is_right_function):
        return ["misleads"]
    return ["function"] if found.function else ["silent"]


@click.command()
@click.argument("file", type=Path, default=Path(__file__).with_name("unseen_answers.toml"))
def main(file: Path) -> None:
    """Locate the bug in every wrong answer of FILE."""
    answers, tally, times = read_toml(file), Counter[str](), []
    with tempfile.TemporaryDirectory() as folder:
        for answer in answers["answer"]:
            right = answers["right"][answer["right"]]
            wrong = right.replace(answer["old"], answer["new"])
            (path := Path(folder, "answer.py")).write_text(wrong, encoding="utf-8")
            started = time.perf_counter()
            with closing(Session()) as session:
                verdict, found = locating.locate(session, str(answer["kata"]), path)
            times.append(time.perf_counter() - started)
            lines = planted_lines(right, wrong)
            is_right_function = holds_the_bug(found.function, wrong, answer["function"])
            marked = marks(found, is_right_function, lines) if verdict.failure else ["passes"]
            tally.update(marked)
            place = f"{found.proof or ''} {found.place}"
            click.echo(f"{answer['name']:36}{times[-1]:5.1f} s  {' '.join(marked):14}{place}")
    for mark in ("line", "function", "misleads", "silent", "passes"):
        click.echo(f"{mark:10}{tally[mark]:3} of {len(times)}  {tally[mark] / len(times):4.0%}")
    click.echo(f"median    {statistics.median(times):.1f} s")


if __name__ == "__main__":
    main()
