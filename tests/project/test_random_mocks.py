"""Sit random mocks of every round, and check that no view contradicts what the candidate saw."""

import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from answers import FUNCTIONS, with_mistakes
from bpekata.app.interview import hints, steps, talking
from bpekata.app.interview import mock as mocks
from bpekata.app.interview.finishing import finish
from bpekata.app.interview.playback import Playback
from bpekata.app.interview.timeline import Line, conversation
from bpekata.app.review import review, stats
from bpekata.app.session import Session
from bpekata.errors import InputError
from bpekata.store.workspace import Workspace
from bpekata.subjects.script import rounds
from bpekata.text import clock_time
from byte_answers import following
from other_answers import BUCKETS, BY_CHARACTER, MATCHING, SAMPLER

# By subject: a right answer, and a wrong one.
CODE = {
    "bpe": [FUNCTIONS, with_mistakes("encode-longest-match")],
    "bytes": [following(), following().replace("i += 2", "i += 1")],
    "matching": [MATCHING, MATCHING + "\ndef encode_stream(*args): return iter([])\n"],
    "passes": [BUCKETS + SAMPLER, "def tokenize(data, alphabet): return list(data)\n"],
    "stopping": [BY_CHARACTER, "def until_stop(pieces, stops): yield from pieces\n"],
}
A_TEST = "\ndef test_mine():\n    assert True\n"


class Sitting(RuleBasedStateMachine):
    """It keeps its own notes of what it was told, apart from the record."""

    def __init__(self, round, runner):
        super().__init__()
        self.round, self.now = round, 1_800_000_000
        self.folder = tempfile.TemporaryDirectory()
        workspace = Workspace(Path(self.folder.name))
        self.session = Session(clock=lambda: self.now, runner=runner, workspace=workspace)
        self.questions = {}  # each that was seen to wait, with when it first was
        self.said = []
        self.hints = self.submissions = self.tests_run = 0
        self.result = None  # of the latest submission

    @property
    def mock(self):
        return mocks.find_open(self.session)

    @initialize(seed=st.integers(0, 99), blind=st.sampled_from([False, False, True]))
    def start(self, seed, blind):
        mocks.start(self.session, self.round.name, seed=seed, house=True, blind=blind)
        self.the_status_and_the_chat_agree_with_what_was_said()
        self.save(0, "")
        if seed % 3:
            self.submit()

    @rule(minutes=st.sampled_from([1, 5, 40]))
    def wait(self, minutes):
        self.now += 60 * minutes

    @rule(which=st.integers(0, 2), test=st.sampled_from(["", A_TEST]))
    def save(self, which, test):
        self.now += 1
        file = self.mock.record.file
        file.write_text([*CODE[self.round.folder.name], "broken("][which] + test, "utf-8")
        os.utime(file, (self.now, self.now))

    @rule(text=st.sampled_from(["Another example?", "How large is the input?", "hmm"]))
    def ask(self, text):
        self.said += [text, talking.ask(self.mock, text).answer]

    @rule()
    def run(self):
        self.tests_run += len(steps.run(self.mock).own.tests)

    @rule()
    def hint(self):
        before = len(conversation(self.mock.story))
        hints.hint(self.mock)
        self.hints += len(conversation(self.mock.story)) - before

    @rule()
    def submit(self):
        self.submissions += not self.mock.status().change
        self.result = steps.submit(self.mock)

    @precondition(lambda self: self.mock.status().question)
    @rule(text=st.sampled_from(["", "O(n*m)", "(a, b)", "1 2 3"]), ticks=st.booleans())
    def answer(self, text, ticks):
        name = self.mock.status().question.name
        with suppress(InputError):  # It could not be read, and the question still waits.
            talking.answer(self.mock, text, name) if text else talking.skip(self.mock, name)
        if ticks and self.mock.status().to_tick:
            talking.tick(self.mock, ["all"])

    @invariant()
    def the_status_and_the_chat_agree_with_what_was_said(self):
        now, lines = self.mock.status(), conversation(self.mock.story)
        if now.question:
            self.questions.setdefault(now.question.name, (self.mock.record.elapsed, now.question))
        for at, question in self.questions.values():
            assert Line(at, "interviewer", question.text) in lines
        assert set(self.said) <= {line.text for line in lines}
        if self.result:
            states = {True: "passed", False: "failing", None: "submitted"}
            assert all(now.parts[part] == states[ok] for part, ok in self.result.parts.items())
            assert bool(now.failure) == bool(self.result.failure)

    def teardown(self):
        with self.folder:
            if mock := self.mock:
                self.check_the_end(mock, conversation(mock.story))

    def check_the_end(self, mock, chat):
        finished = finish(mock)
        debrief = finished.debrief
        assert [each.question.name for each in debrief.answers] == list(self.questions)
        assert {each.name for each in review(self.session).questions} <= set(self.questions)
        assert debrief.own_tests.count or not self.tests_run
        assert ("You wrote none" in finished.page) == (not debrief.own_tests.count)
        times = {clock_time(moment.at) for moment in debrief.timeline}
        for score in finished.rubric.values():
            assert set(re.findall(r"\d+:\d\d", score.evidence)) <= times, score
        [row] = stats(self.session).mocks
        assert (row.hints, row.submissions) == (self.hints, self.submissions)
        assert row.rubric == {name: score.met for name, score in finished.rubric.items()}
        playback = Playback(self.session, mock.record.terms.name)
        told = playback.frame(len(playback.times)).story
        assert [each for each in told if isinstance(each, Line)] == chat
        assert [each for each in told if not isinstance(each, Line)] == debrief.timeline


@pytest.mark.exhaustive
@pytest.mark.parametrize("round", rounds().values(), ids=rounds())
def test_no_view_contradicts_the_record(round, runner):
    is_slow = round.name == "bytes" or any(part.timed for part in round.parts.values())
    run_state_machine_as_test(
        lambda: Sitting(round, runner),
        settings=settings(
            max_examples=int(os.environ.get("MOCKS", 1 if is_slow else 2)),
            stateful_step_count=10,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
