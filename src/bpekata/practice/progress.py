"""Where each kata of a workspace stands. A kata is graded again only when its inputs change."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bpekata.course.catalogue import INTERVIEW, Kata, find, katas
from bpekata.course.stubs import is_untouched
from bpekata.grading.answer import Answer
from bpekata.grading.grader import first_failure
from bpekata.grading.sources import parse, read_source, survey
from bpekata.grading.verdict import Failed, Failure, Verdict
from bpekata.practice import cache
from bpekata.practice.workspace import Workspace


def grade_file(kata: Kata, path: Path) -> Verdict:
    """Grade any file as a kata, with the references for all earlier ones. Nothing is recorded."""
    if not is_started(kata, path):
        return Verdict(kata, "todo")
    try:
        stand_ins = survey(kata, path).earlier
    except Failed as error:
        return _verdict(kata, error.failure, set())
    return _verdict(kata, first_failure(Answer(kata, path)), stand_ins)


class Progress:
    """The verdicts of one moment. `announce` hears of each grading that will take time.

    With `retime`, a verdict that a busy machine may have caused is not taken from the cache.
    """

    def __init__(
        self,
        workspace: Workspace,
        announce: Callable[[Kata], object] = lambda _: None,
        retime: bool = False,
    ) -> None:
        self.workspace = workspace
        self._announce = announce
        self._retime = retime
        self._verdicts: dict[int, Verdict] = {}
        self._answers: dict[int, Answer] = {}
        self._keys: dict[int, str] = {}

    def verdict(self, kata: Kata) -> Verdict:
        if kata.number not in self._verdicts:
            try:
                self._verdicts[kata.number] = self._grade(kata)
            except Failed as error:
                self._verdicts[kata.number] = _verdict(kata, error.failure, set())
        return self._verdicts[kata.number]

    def board(self) -> list[Verdict]:
        return [self.verdict(kata) for kata in katas()]

    def answer(self, kata: Kata) -> Answer:
        """Return the learner's file, set to import those of their earlier katas that pass."""
        self.verdict(kata)
        return self._answers.get(kata.number) or Answer(kata, self.workspace.file(kata))

    def passed(self, *numbers: int) -> dict[int, Answer]:
        """Return the learner's answers to those of these katas that pass."""
        chosen = [find(number) for number in numbers]
        return {k.number: self.answer(k) for k in chosen if self.verdict(k).state == "passed"}

    def references(self) -> list[Verdict]:
        """Grade the interview track's reference solutions, to show that the set-up works."""
        verdicts = []
        for kata in (kata for kata in katas() if kata.track == INTERVIEW):
            answer = Answer(kata, kata.solution)
            failure = self._cached(answer, cache.fingerprint([]), f"reference-{kata.id}")
            verdicts.append(_verdict(kata, failure, set()))
        return verdicts

    def _grade(self, kata: Kata) -> Verdict:
        path = self.workspace.file(kata)
        if not is_started(kata, path):
            return Verdict(kata, "todo")
        sources = survey(kata, path)
        passed = self.passed(*sorted(sources.earlier))
        own = frozenset(passed).union(*(answer.own for answer in passed.values()))
        answer = self._answers[kata.number] = Answer(kata, path, own)
        inputs = [*sources.texts.items(), *(self._keys[number] for number in passed)]
        key = self._keys[kata.number] = cache.fingerprint(inputs)
        return _verdict(kata, self._cached(answer, key, kata.id), sources.earlier - own)

    def _cached(self, answer: Answer, key: str, name: str) -> Failure | None:
        file = self.workspace.state / "verdicts" / f"{name}.json"
        with suppress(KeyError):
            failure = cache.recall(file, key)
            if not (self._retime and failure and failure.depends_on_load):
                return failure
        self._announce(answer.kata)
        before = read_source(answer.path)
        failure = first_failure(answer)
        if read_source(answer.path) == before:  # Otherwise it is unclear which was graded.
            cache.remember(file, key, failure)
        return failure


def next_up(board: list[Verdict]) -> Verdict | None:
    """Return the kata to work on: the first that fails, or else the next after the latest pass."""
    failing = [each for each in board if each.state == "failing"]
    todo = [each for each in board if each.state == "todo"]
    reached = max((each.kata.number for each in board if each.state == "passed"), default=0)
    ahead = [each for each in todo if each.kata.number > reached]
    return next(iter(failing or ahead or todo), None)


def is_started(kata: Kata, path: Path) -> bool:
    """Say whether a file is anything but the kata's stub: a broken or deleted one is started."""
    try:
        source = read_source(path)
        parse(source, path)
    except Failed:
        return True
    return not is_untouched(kata, source)


def _verdict(kata: Kata, failure: Failure | None, stand_ins: set[int]) -> Verdict:
    return Verdict(kata, "failing" if failure else "passed", failure, tuple(sorted(stand_ins)))
