"""Try a candidate's file: on the visible example, or on the hidden tests."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from bpekata.course.catalogue import find
from bpekata.grading.answer import Answer
from bpekata.grading.process import Job, run, started
from bpekata.grading.sources import survey
from bpekata.grading.verdict import Failed, Failure
from bpekata.mock.interviewer import EXAMPLE, Interviewer


@dataclass(frozen=True)
class Judgement:
    """The parts that pass and the first failure; and, for the debrief alone, what lay behind it."""

    passed: list[str]
    failure: Failure | None
    assumed: dict[str, str] = field(default_factory=dict)
    mistakes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Tryout:
    """What the visible example gave: (what was tried, expected, actual), as far as it got."""

    results: list[tuple[str, str, str]]
    output: str
    accident: Failure | None

    @property
    def passed(self) -> bool:
        return not self.accident and all(right == yours for _, right, yours in self.results)


def judge(file: Path, interviewer: Interviewer) -> Judgement:
    """Run the hidden tests."""
    answer, rules, parts = Answer(find(7), file), interviewer.rules, interviewer.round.parts
    if failure := _unreadable(answer):
        return Judgement([], failure)
    with (
        started(Job("bpekata.mock.hidden:examine", answer, (rules, parts))) as examination,
        started(Job("bpekata.mock.assumptions:study", answer, (rules,))) as study,
    ):
        report = examination()
        passed = [part for part, found in report.findings.items() if found is None]
        if passed == parts:
            return Judgement(passed, None, interviewer.values)
        found = report.findings.get(parts[len(passed)])
        failure = Failure(**found) if found else report.accident
        return Judgement(passed, failure and replace(failure, mistakes=[]), **study().findings)


def try_example(file: Path, interviewer: Interviewer) -> Tryout:
    """Run the example in the prompt, and a round trip. Neither tells more than the prompt does."""
    answer = Answer(find(7), file)
    if failure := _unreadable(answer):
        return Tryout([], "", failure)
    report = run(
        Job("bpekata.mock.hidden:try_example", answer, ("part 2" in interviewer.round.parts,))
    )
    tried = {
        "merges": (f"merges after train{EXAMPLE}", repr(interviewer.example)),
        "text": (f"decode(encode({EXAMPLE[0]!r}))", repr(EXAMPLE[0])),
    }
    results = [(*tried[key], report.findings[key]) for key in tried if key in report.findings]
    unwritten = results and report.accident and report.accident.kind == "missing"
    return Tryout(
        results, report.findings.get("output", ""), None if unwritten else report.accident
    )


def _unreadable(answer: Answer) -> Failure | None:
    try:
        survey(answer.kata, answer.path)
    except Failed as error:
        return error.failure
    return None
