"""Run the hidden tests on a candidate's code, in any round."""

from dataclasses import dataclass, field, replace

from bpekata.app.interview.mock import Mock
from bpekata.diagnosis.locate.location import Location
from bpekata.grading.grader import with_details
from bpekata.grading.locating import locate
from bpekata.grading.sources import Reader
from bpekata.runner.failure import Failed, Failure, name_in_words
from bpekata.runner.runner import Runner
from bpekata.runner.snapshot import Snapshot
from bpekata.subjects.interviewer import Interviewer
from bpekata.subjects.script import CHANGE
from bpekata.subjects.subject import Findings

LOCATING_SECONDS = 15


@dataclass(frozen=True)
class Judgement:
    """The candidate may be told `passed` and `failure`. The rest is kept for the debrief."""

    passed: list[str]  # parts
    failure: Failure | None
    assumed: dict[str, str] = field(default_factory=dict)  # the code's own rules, by topic
    mistakes: list[str] = field(default_factory=list)


def judge_file(mock: Mock, reader: Reader) -> Judgement:
    """Test the candidate's file, as `reader` gives it. After a change, only that is tested."""
    try:
        snapshot = mock.snapshot(reader)
    except Failed as error:
        return Judgement([], error.failure)
    runner, interviewer = mock.session.runner, mock.story.interviewer
    if not interviewer.change:
        return judge(runner, snapshot, interviewer)
    failure = _failure_in(runner, snapshot, interviewer, CHANGE)
    return Judgement([], _undiagnosed(failure)) if failure else Judgement([CHANGE], None)


def judge(runner: Runner, snapshot: Snapshot, interviewer: Interviewer) -> Judgement:
    """Test each part, revealed or not, up to the first that fails."""
    subject, passed, failure = interviewer.round.subject, list[str](), None
    with runner.start(subject.examine, snapshot, interviewer) as examining:
        for part in interviewer.round.parts:
            if failure := _failure_in(runner, snapshot, interviewer, part):
                break
            passed.append(part)
        findings = list(examining) if failure else []
    found = findings[-1] if findings else Findings({}, [])
    # Code cannot be blamed, or praised, for a part that its author has not been given.
    named = failure.mistakes if failure and part in interviewer.parts else []
    made = list(dict.fromkeys([*found.mistakes, *named]))
    assumed = dict(found.rules)
    for topic, value in interviewer.values.items():
        rule = interviewer.round.knowledge.rules[topic]
        if rule.part in passed and rule.part in interviewer.parts:
            assumed[topic] = value
        elif other_values := [name for name in made if name in rule.answers]:
            assumed[topic] = other_values[0]
    return Judgement(passed, failure and _undiagnosed(failure), assumed, made)


def locate_bug(
    runner: Runner, snapshot: Snapshot, interviewer: Interviewer, part: str, failure: Failure
) -> Location:
    """Find where the code fails a part. A repair has to pass that part."""

    def failure_of(edited: Snapshot) -> Failure | None:
        return _failure_in(runner, edited, interviewer, part)

    target = interviewer.round.subject.repair_target(interviewer, part)
    return locate(runner, snapshot, failure, target, failure_of, LOCATING_SECONDS)


def _failure_in(
    runner: Runner, snapshot: Snapshot, interviewer: Interviewer, part: str
) -> Failure | None:
    subject = interviewer.round.subject
    failures, crash = runner.run(
        subject.test_part, snapshot, interviewer, part, setup=subject.setup
    )
    if (failure := failures[-1] if failures else crash) is None:
        return None
    target = subject.repair_target(interviewer, part)
    return with_details(runner, target.kata, snapshot, failure, target.right)


def _undiagnosed(failure: Failure) -> Failure:
    """An interviewer shows an input that fails, and does not say why."""
    message = failure.message
    if failure.mistakes:
        rule = name_in_words(failure.test or "")
        message = f"it fails my test “{rule}”." if rule else "the result is wrong."
    return replace(failure, message=message, mistakes=[], loop=None)
