"""What a finished mock shows. Every statement rests on a recorded event, or on the code."""

import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

from bpekata.app.interview.mock import Mock
from bpekata.app.interview.steps import judge_code
from bpekata.course.catalogue import Kata, katas
from bpekata.course.handouts import planted_bugs
from bpekata.course.mistakes import mistakes
from bpekata.course.rounds import Question
from bpekata.grading.sources import Reader
from bpekata.runner.failure import Failed
from bpekata.store.mocks import Event
from bpekata.text import clock_time, join_words, plural


@dataclass(frozen=True)
class RuleReview:
    topic: str
    value: str
    asked: str  # when the candidate asked about it, in words
    assumed: str | None  # None if the code fits no value
    cost: str


class Debrief:
    """Grades the file as it stood at the deadline, or as it stands now if there is time left."""

    def __init__(self, mock: Mock) -> None:
        self.record = record = mock.record
        self.interviewer = mock.interviewer
        self.ended = record.elapsed
        self.submissions = record.events("submitted")
        self.hints = record.events("hint")
        code = record.code_in_time
        reader = Reader({record.file: code})
        self.counted = judge_code(mock, reader)
        self.changed_since = not record.file.is_file() or record.file.read_bytes() != code
        self.passed = self.counted.failure is None
        self.type_notes = _run_mypy(reader, record.file)

    @property
    def failed_parts(self) -> list[str]:
        return [part for part in self.interviewer.round.parts if part not in self.counted.passed]

    @cached_property
    def asked(self) -> list[str]:
        topics = {event.data["topic"] for event in self.record.events("asked")}
        return [topic for topic in self.interviewer.values if topic in topics]

    @cached_property
    def missed(self) -> list[str]:
        known = [*self.asked, *self.interviewer.settled]
        return [topic for topic in self.interviewer.values if topic not in known]

    @property
    def mistakes(self) -> list[str]:
        earlier = (name for event in self.submissions for name in event.data["mistakes"])
        return list(dict.fromkeys([*earlier, *self.counted.mistakes]))

    @property
    def own_mistakes(self) -> list[str]:
        """The mistakes, leaving out those that were planted in the handout."""
        given = planted_bugs(self.interviewer.round, self.record.terms.seed)
        return [name for name in self.mistakes if name not in given]

    def timeline(self) -> list[tuple[float, str]]:
        moments = [(0.0, "Started"), (self.ended, "Finished")]
        moments += [(event.at, "First question") for event in self.record.events("asked")[:1]]
        moments += [(event.at, "First run") for event in self.record.events("ran")[:1]]
        moments += [(event.at, "First submission") for event in self.submissions[:1]]
        moments += [(event.at, f"Hint for {event.data['part']}") for event in self.hints]
        for part in self.interviewer.round.parts:
            passes = [event.at for event in self.submissions if part in event.data["passed"]]
            moments += [(at, f"{part.capitalize()} passed") for at in passes[:1]]
        if self.ended > self.record.seconds:
            moments.append((self.record.seconds, "Time was up"))
        return sorted(moments, key=lambda moment: moment[0])

    def rules(self) -> list[RuleReview]:
        return [self._review(topic, value) for topic, value in self.interviewer.values.items()]

    def _review(self, topic: str, value: str) -> RuleReview:
        asked = [event for event in self.record.events("asked") if event.data["topic"] == topic]
        when = "no" if topic in self.missed else "no, but the example settles it"
        if asked:
            when = f"at {clock_time(asked[0].at)}"
        in_time = [event for event in self.submissions if event.at <= self.record.seconds]
        wrong = [e for e in in_time if e.data["assumed"].get(topic, value) != value]
        last = self.counted.assumed.get(topic)
        costs = [plural(len(wrong), "failed submission")] if wrong else []
        if last not in (None, value):
            costs.append("the result")
        elif last and not costs:
            costs.append("nothing: a lucky guess" if self._guessed(topic) else "nothing")
        first = wrong[0].data["assumed"][topic] if wrong else last
        assumed = first if last in (None, first) else f"{first}, then {last}"
        return RuleReview(topic, value, when, assumed, " and ".join(costs) or "unknown")

    def _guessed(self, topic: str) -> bool:
        return topic in self.missed and not self.interviewer.round.house

    def answers(self) -> list[tuple[Question, Event | None]]:
        given = {event.data["question"]: event for event in self.record.events("answered")}
        return [(each, given.get(each.name)) for each in self.interviewer.round.questions]

    def rubric(self) -> dict[str, tuple[bool, str]]:
        """Return, for each line of the rubric, whether it was met and the evidence."""
        parts, runs = self.interviewer.round.parts, self.record.events("ran")
        guessed = [topic for topic in self.missed if self._guessed(topic)]
        ran_first = bool(runs) and all(runs[0].at <= event.at for event in self.submissions)
        question, event = next(each for each in self.answers() if each[0].choices)
        choice = event and event.data["choice"]
        return {
            "Clarifies": (
                not guessed,
                f"never asked about {join_words(guessed)}"
                if guessed
                else "no rule was left to a guess",
            ),
            "Correct": (self.passed, f"{len(self.counted.passed)} of {plural(len(parts), 'part')}"),
            "Tests": (
                ran_first,
                f"{plural(len(runs), 'run')}, {plural(len(self.submissions), 'submission')}"
                + ("; submitted before any run" if self.submissions and not ran_first else ""),
            ),
            "Independent": (not self.hints, plural(len(self.hints), "hint")),
            "Analyses": (
                choice == question.right,
                f"chose {(question.choices or {})[choice]}" if choice else "not answered",
            ),
        }

    def next_katas(self) -> list[Kata]:
        """Return the katas that drill what went wrong."""
        weak = self.failed_parts[:1]
        weak += [e.topic for e in self.rules() if e.assumed not in (None, e.value)]
        weak += [q.name for q, event in self.answers() if event and event.data["choice"] != q.right]
        taught_in = {mistakes()[name].kata for name in self.mistakes}
        return [k for k in katas() if k.number in taught_in or set(k.drills) & set(weak)]


def _run_mypy(reader: Reader, file: Path) -> list[str]:
    """Return what `mypy --strict` says about a file."""
    if not find_spec("mypy"):
        return ["mypy is not installed. `make mock` installs it, and so does `pip install mypy`."]
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "mypy", "--strict", "--no-error-summary", file.name]
        try:
            Path(folder, file.name).write_text(reader.source(file).text, encoding="utf-8")
            finished = subprocess.run(command, cwd=folder, capture_output=True, timeout=120)
        except (Failed, subprocess.TimeoutExpired) as error:
            return [f"mypy could not check the file: {error}"]
    return (finished.stdout or finished.stderr).decode(errors="replace").splitlines()
