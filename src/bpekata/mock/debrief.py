"""What a finished mock shows. Every statement rests on an event or on the code."""

import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bpekata.course.catalogue import Kata, find
from bpekata.course.mistakes import mistakes
from bpekata.display.text import clock_time, plural, spaced
from bpekata.grading.sources import read_source
from bpekata.grading.verdict import Failed
from bpekata.mock.handouts import planted
from bpekata.mock.judging import judge
from bpekata.mock.script import Question
from bpekata.mock.sitting import FILENAME, Event, Sitting

# The kata that drills each rule, part and question.
_DRILLS = {"overlap": 1, "ties": 2, "direction": 3, "ids": 5, "unknown": 6}
_DRILLS |= {"part 1": 4, "part 2": 5, "speed": 8, "complexity": 4, "incremental": 8}


@dataclass(frozen=True)
class RuleReview:
    topic: str
    value: str
    learned: str  # whether it was asked about
    assumed: str | None  # None where the code fits no value
    cost: str


class Debrief:
    """Grades the file as it stood at the deadline, or as it stands if that has not come."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.interviewer = sitting.interviewer
        self.ended = sitting.elapsed
        self.submissions = sitting.events("submitted")
        self.hints = sitting.events("hint")
        # The file itself, where it is the same, may import a helper that lies beside it.
        same = sitting.file.is_file() and sitting.file.read_bytes() == sitting.in_time.read_bytes()
        self.counted = judge(sitting.file if same else sitting.in_time, self.interviewer)
        self.changed_since = not same
        self.passed = self.counted.failure is None
        self.type_notes = _mypy(sitting.in_time)

    @property
    def failed_parts(self) -> list[str]:
        return [part for part in self.interviewer.round.parts if part not in self.counted.passed]

    @cached_property
    def asked(self) -> list[str]:
        topics = {event.data["topic"] for event in self.sitting.events("asked")}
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
        """The mistakes, less those that were handed over for review."""
        given = planted(self.sitting.terms.seed) if self.sitting.terms.round == "review" else {}
        return [name for name in self.mistakes if name not in given]

    def timeline(self) -> list[tuple[float, str]]:
        moments = [(0.0, "Started"), (self.ended, "Finished")]
        moments += [(event.at, "First question") for event in self.sitting.events("asked")[:1]]
        moments += [(event.at, "First run") for event in self.sitting.events("ran")[:1]]
        moments += [(event.at, "First submission") for event in self.submissions[:1]]
        moments += [(event.at, f"Hint for {event.data['part']}") for event in self.hints]
        for part in self.interviewer.round.parts:
            passes = [event.at for event in self.submissions if part in event.data["passed"]]
            moments += [(at, f"{part.capitalize()} passed") for at in passes[:1]]
        if self.ended > self.sitting.seconds:
            moments.append((self.sitting.seconds, "Time was up"))
        return sorted(moments, key=lambda moment: moment[0])

    def rules(self) -> list[RuleReview]:
        return [self._review(topic, value) for topic, value in self.interviewer.values.items()]

    def _review(self, topic: str, value: str) -> RuleReview:
        asked = [event for event in self.sitting.events("asked") if event.data["topic"] == topic]
        learned = "no" if topic in self.missed else "no, but the example settles it"
        if asked:
            learned = f"at {clock_time(asked[0].at)}"
        in_time = [event for event in self.submissions if event.at <= self.sitting.seconds]
        wrong = [e for e in in_time if e.data["assumed"].get(topic, value) != value]
        last = self.counted.assumed.get(topic)
        costs = [plural(len(wrong), "failed submission")] if wrong else []
        if last not in (None, value):
            costs.append("the result")
        elif last and not costs:
            costs.append("nothing: a lucky guess" if self._guessed(topic) else "nothing")
        first = wrong[0].data["assumed"][topic] if wrong else last
        assumed = first if last in (None, first) else f"{first}, then {last}"
        return RuleReview(topic, value, learned, assumed, " and ".join(costs) or "unknown")

    def _guessed(self, topic: str) -> bool:
        return topic in self.missed and not self.interviewer.round.house

    def answers(self) -> list[tuple[Question, Event | None]]:
        given = {event.data["question"]: event for event in self.sitting.events("answered")}
        return [(each, given.get(each.name)) for each in self.interviewer.round.questions]

    def rubric(self) -> dict[str, tuple[bool, str]]:
        """Return, for each line of the rubric, whether it was met and the evidence."""
        parts, runs = self.interviewer.round.parts, self.sitting.events("ran")
        guessed = [topic for topic in self.missed if self._guessed(topic)]
        ran_first = bool(runs) and all(runs[0].at <= event.at for event in self.submissions)
        question, event = next(each for each in self.answers() if each[0].choices)
        choice = event and event.data["choice"]
        return {
            "Clarifies": (
                not guessed,
                f"never asked about {spaced(guessed)}"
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
        numbers = {_DRILLS[each] for each in weak} | {mistakes()[n].kata for n in self.mistakes}
        return [find(number) for number in sorted(numbers)]


def _mypy(file: Path) -> list[str]:
    """Return what `mypy --strict` says about a file."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "mypy", "--strict", "--no-error-summary", FILENAME]
        try:
            Path(folder, FILENAME).write_text(read_source(file), encoding="utf-8")
            finished = subprocess.run(command, cwd=folder, capture_output=True, timeout=120)
        except (Failed, subprocess.TimeoutExpired) as error:
            return [f"mypy could not check the file: {error}"]
    return (finished.stdout or finished.stderr).decode(errors="replace").splitlines()
