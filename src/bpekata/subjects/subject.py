"""The interface between the mock engine and one interview question.

A subject's folder holds:

    rounds.toml      its rounds, parts and changed requirements; see script.py
    questions.toml   its spoken questions; see interviewer/questions.py
    answers.toml     its open rules and its facts; see interviewer/knowledge.py
    examples.toml    what candidates say; see interviewer/classifier.py
    mistakes.py      MISTAKES: each with its name, its sentences and its wrong code
    exercises.py     KINDS: the makers of its problems to work by hand
    subject.py       SUBJECT: an instance of the class below
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from string import Template
from typing import NamedTuple

from bpekata.course.catalogue import find
from bpekata.course.mistakes import mistakes
from bpekata.course.stubs import given_code
from bpekata.grading.edit_tasks import RepairTarget
from bpekata.interviewer.replies import Worker
from bpekata.runner.answer import Answer
from bpekata.runner.failure import Failure
from bpekata.runner.process import Setup
from bpekata.runner.runner import Runner
from bpekata.runner.snapshot import Snapshot
from bpekata.subjects.interviewer import Interviewer
from bpekata.subjects.script import Round


class ExampleCall(NamedTuple):
    call: str
    expected: str | None  # None for an input that the candidate chose
    actual: str
    output: str = ""  # what it printed


class Findings(NamedTuple):
    rules: dict[str, str]  # those that the code follows; a topic is left out if it fits no value
    mistakes: list[str]


class Setting(NamedTuple):
    """The number that `train` takes after the text, when a candidate runs an input of their own."""

    label: str
    usual: int


Tried = tuple[list[ExampleCall], Failure | None]  # the calls, and what cut them short


def as_far_as_written(calls: list[ExampleCall], crash: Failure | None) -> Tried:
    """Once the first call has run, it is no failure that part 2 is not written yet."""
    return calls, None if calls and crash and crash.kind == "missing" else crash


class Subject(ABC):
    """A method that takes an `answer` runs in a child process."""

    setup = Setup()  # how that child starts
    setting: Setting | None = None

    # What the candidate is given.

    def draw_rules(self, seed: int) -> dict[str, str]:
        """Return the rules of a seed's interviewer. By default they are the katas'."""
        return {}

    def opening(self, interviewer: Interviewer) -> str:
        return f"{interviewer.round.question} {interviewer.round.task}"

    def example(self, interviewer: Interviewer, part: str) -> str:
        """Return the example that comes with a part, in a round that gives one at a time."""
        return ""

    def settled(self, interviewer: Interviewer) -> list[str]:
        return interviewer.round.in_the_handout

    def given_mistakes(self, round: Round, seed: int) -> list[str]:
        """Return the mistakes that are in the handout."""
        return round.given_mistakes

    def blanks(self, round: Round) -> dict[str, str]:
        """Return the right code for each $blank in a handout."""
        return {"given": given_code(find(round.kata))}

    def handout(self, round: Round, seed: int) -> str:
        """Return the file that a candidate starts from. It never depends on the rules."""
        blanks = self.blanks(round)
        for name in self.given_mistakes(round, seed):
            blanks |= mistakes()[name].planted
        return Template((round.folder / round.handout).read_text("utf-8")).substitute(blanks)

    @abstractmethod
    def worker(self, interviewer: Interviewer) -> Worker:
        """Return what works the examples that a candidate asks for."""

    @abstractmethod
    def first_example_worked(self, interviewer: Interviewer) -> str:
        """Return, in Markdown, how the first example comes about."""

    # How the candidate's code is tried.

    @abstractmethod
    def run_example(self, runner: Runner, snapshot: Snapshot, interviewer: Interviewer) -> Tried:
        """Run the examples that have been given. They give away no more than the prompt does."""

    @abstractmethod
    def run_input(
        self,
        runner: Runner,
        snapshot: Snapshot,
        interviewer: Interviewer,
        text: str,
        threshold: int,
    ) -> Tried:
        """Run an input of the candidate's choice. An expected result would give rules away."""

    @abstractmethod
    def test_part(self, answer: Answer, interviewer: Interviewer, part: str) -> Iterator[Failure]:
        """Yield the first failure of a part, or of CHANGE, each time more is known about it."""

    def examine(self, answer: Answer, interviewer: Interviewer) -> Iterator[Findings]:
        """Yield what is found so far about failing code, beyond what its failure names."""
        return iter(())

    @abstractmethod
    def repair_target(self, interviewer: Interviewer, part: str) -> RepairTarget:
        """Return what an edit has to match to repair a part."""

    # How the candidate's tests are tried.

    def mistakes_to_catch(self, interviewer: Interviewer) -> list[str]:
        return [n for part in interviewer.parts for n in interviewer.round.parts[part].mistakes]

    @abstractmethod
    def code_with(self, interviewer: Interviewer, mistake: str | None) -> dict[str, object]:
        """Return the functions or the class, by name. They are right, except for one mistake."""
