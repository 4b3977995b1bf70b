"""`make locating`: how often `locate` finds a bug in answers written without sight of it.

Each draft is a right answer with some texts replaced, one for each bug. A line counts if it is
within one line of such a text, or if its edit passes every test. With several bugs, an edit
elsewhere is "another fix" if it passes once the other bugs are fixed. A function is innocent if it
holds no bug. When a bug is shown, it is fixed and `locate` is asked again.
"""

import ast
import difflib
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

import click

from benchmarks.latency import bare_pytest_seconds
from bpekata.app import locating, practice
from bpekata.app.results import Location
from bpekata.app.session import Session
from bpekata.course.catalogue import read_toml

Bug = dict[str, str]
Mark = Literal["line", "another fix", "function", "silent", "wrong line", "innocent function"]


class Asked(NamedTuple):
    mark: Mark
    left: list[Bug]  # after the one that was found
    seconds: float


def with_bugs(right: str, bugs: Sequence[Bug]) -> str:
    for bug in bugs:
        right = right.replace(bug["old"], bug["new"])
    return right


def planted_lines(fixed: str, wrong: str) -> set[int]:
    """Return the lines that differ, and the line on each side of them."""
    matcher = difflib.SequenceMatcher(None, fixed.splitlines(), wrong.splitlines(), autojunk=False)
    changes = (each for each in matcher.get_opcodes() if each[0] != "equal")
    return {line for *_, start, end in changes for line in range(start, end + 2)}


def function_text(name: str, source: str) -> list[str]:
    return [ast.dump(n) for n in ast.walk(ast.parse(source)) if getattr(n, "name", "") == name]


def both_changes(base: str, first: str, second: str) -> str:
    lines = base.splitlines(keepends=True)
    changes = []
    for changed in (first.splitlines(keepends=True), second.splitlines(keepends=True)):
        opcodes = difflib.SequenceMatcher(None, lines, changed, autojunk=False).get_opcodes()
        changes += [(i, j, changed[k:m]) for tag, i, j, k, m in opcodes if tag != "equal"]
    for start, end, new in sorted(changes, reverse=True):
        lines[start:end] = new
    return "".join(lines)


def judge(
    found: Location, right: str, bugs: list[Bug], passes: Callable[[str], bool]
) -> tuple[Mark, list[Bug]]:
    wrong = with_bugs(right, bugs)
    if found.proof == "edit":
        return "line", []
    for bug in bugs:
        others = [each for each in bugs if each is not bug]
        if found.line in planted_lines(with_bugs(right, others), wrong):
            return "line", others
    for bug in bugs if found.fixed else []:
        if passes(both_changes(wrong, found.fixed or "", with_bugs(right, [bug]))):
            return "another fix", [each for each in bugs if each is not bug]
    if not found.function:
        return "wrong line" if found.line else "silent", bugs
    if function_text(found.function, wrong) == function_text(found.function, right):
        return "innocent function", bugs
    return "wrong line" if found.line else "function", bugs


def ask(draft: dict[str, Any], bugs: list[Bug]) -> Asked:
    with tempfile.TemporaryDirectory() as folder, closing(Session()) as session:
        (path := Path(folder, "answer.py")).write_text(with_bugs(draft["right"], bugs), "utf-8")
        started = time.perf_counter()
        verdict, found = locating.locate(session, str(draft["kata"]), path)
        seconds = time.perf_counter() - started

        def passes(source: str) -> bool:
            path.write_text(source, "utf-8")
            return practice.check_file(session, str(draft["kata"]), path).state == "passed"

        asked = Asked(*judge(found, draft["right"], bugs, passes), seconds)
    if not verdict.failure:
        raise click.ClickException(f"{draft['name']} passes with a bug in it")
    numbers = "+".join(str(draft["bug"].index(bug) + 1) for bug in bugs)
    place = f"{found.proof or ''} {found.place}"
    click.echo(f"{draft['name']:30}{numbers:6}{asked.seconds:5.1f} s  {asked.mark:19}{place}")
    return asked


def report(heading: str, answers: list[Asked]) -> None:
    tally, total = Counter(each.mark for each in answers), len(answers)
    median = statistics.median(each.seconds for each in answers)
    click.echo(f"\n{heading}: median {median:.1f} s, {median / bare_pytest_seconds():.1f}× pytest")
    for mark in get_args(Mark):
        click.echo(f"{mark:19}{tally[mark]:3} of {total}  {tally[mark] / total:4.0%}")


@click.command()
@click.argument("file", type=Path, default=Path(__file__).parent / "answers/drafts_unseen.toml")
@click.option("--only", type=click.Choice(["one", "several"]), help="How many bugs at a time.")
def main(file: Path, only: str | None) -> None:
    """Locate the bugs in every draft of FILE: all together, and then each alone."""
    drafts = read_toml(file)["draft"]
    if only != "one":
        first, passes = [], 0
        for draft in drafts:
            first.append(asked := ask(draft, draft["bug"]))
            while asked.mark in ("line", "another fix") and asked.left:
                asked = ask(draft, asked.left)
            passes += not asked.left
        report("Several bugs", first)
        click.echo(
            f"{'led to a pass':19}{passes:3} of {len(drafts)}  {passes / len(drafts):4.0%}\n"
        )
    if only != "several":
        report("One bug", [ask(draft, [bug]) for draft in drafts for bug in draft["bug"]])


if __name__ == "__main__":
    main()
