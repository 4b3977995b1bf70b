"""A mock on a clock that a test controls."""

import os

import pytest

from bpekata.app.interview.mock import find_open
from bpekata.store.mocks import MockStore


class TimedMock:
    """A mock of 45 minutes, on a clock that moves only when it is told to."""

    def __init__(self, workspace, new_session, rules, seed=0, blind=False, round="onsite"):
        self.new_session, self.minute = new_session, 0
        store = MockStore(workspace, pytest.fail, self.clock)
        self.file = store.start(round, 45, seed, vars(rules), "", blind).file
        self.at(0).move_on()

    def clock(self):
        return 1_800_000_000 + 60 * self.minute

    def at(self, minute):
        """Return the mock as a new command would find it."""
        self.minute = minute
        return find_open(self.new_session(self.clock))

    def save(self, minute, source):
        self.minute = minute
        self.file.write_text(source, "utf-8")
        os.utime(self.file, (self.clock(), self.clock()))
