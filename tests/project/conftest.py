import json
import os
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import dataclass

import pytest
from click.testing import CliRunner

from bpekata.app.progress import Progress
from bpekata.app.session import Session
from bpekata.course.catalogue import find
from bpekata.course.stubs import write_missing
from bpekata.oracle.rules import HOUSE
from bpekata.runner.guard import TIMEOUT
from bpekata.runner.runner import Runner
from bpekata.store.workspace import Workspace
from bpekata.terminal.main import execute
from bpekata.terminal.output import warn
from timed_mock import TimedMock


@pytest.fixture(scope="session")
def shared_runner():
    with closing(Runner()) as runner:
        yield runner


@pytest.fixture
def runner(shared_runner):
    """Its children serve every test, so they start only once. A test may lower its `timeout`."""
    shared_runner.timeout = TIMEOUT
    return shared_runner


@pytest.fixture(autouse=True)
def quick_debriefs(monkeypatch):
    """Locating a bug takes seconds, so a test has to ask for it."""
    monkeypatch.setattr("bpekata.app.interview.judging.LOCATING_SECONDS", 0)


@pytest.fixture(autouse=True)
def no_timekeeper(monkeypatch):
    """Only a mock that is started in a process of its own leaves one running."""
    monkeypatch.setattr("bpekata.app.interview.timekeeper.start", lambda _: None)


@pytest.fixture(autouse=True)
def no_model(monkeypatch):
    """A developer's own model must get nothing from the tests."""
    monkeypatch.delenv("BPEKATA_MODEL", raising=False)


@pytest.fixture
def impatient(runner):
    """Makes the grader give up on a hang sooner."""
    runner.timeout = 0.5


@pytest.fixture
def new_session(runner):
    """Give a function that opens a session in the current folder, as a new command would."""
    return lambda clock=time.time: Session(on_warning=warn, clock=clock, runner=runner)


@pytest.fixture
def grade(tmp_path, new_session):
    """Give a function that grades source code as a kata, and returns the failure or None."""

    def grade(kata, source):
        file = tmp_path / "answer.py"
        file.write_bytes(source if isinstance(source, bytes) else source.encode())
        verdict = Progress(new_session()).file_verdict(find(kata), file)
        assert verdict.state != "todo"
        return verdict.failure

    return grade


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """Fresh stubs in the current folder, whose path has a space and an accent."""
    workspace = Workspace(tmp_path / "my café")
    write_missing(workspace.answers)
    monkeypatch.chdir(workspace.root)
    return workspace


@pytest.fixture
def write(workspace):
    """Give a function that saves an answer in the workspace, by default the reference."""

    def write(kata, source=None):
        kata = find(kata)
        workspace.file(kata).write_text(source or kata.solution.read_text("utf-8"), "utf-8")
        return workspace.file(kata)

    return write


@pytest.fixture
def start(workspace, new_session):
    """Give a function that starts a mock whose clock the test controls."""
    return lambda rules=HOUSE, **terms: TimedMock(workspace, new_session, rules, **terms)


@dataclass
class Run:
    code: int
    bytes: bytes
    err: str

    @property
    def out(self):
        return self.bytes.decode(errors="replace")

    @property
    def json(self):
        return json.loads(self.out)

    def refused(self, cause):
        """Say whether it ended with code 2, and one line on stderr that names the cause."""
        return self.code == 2 and self.err.count("\n") == 1 and cause in self.err


@pytest.fixture
def cli(monkeypatch, new_session):
    """Give a function that runs a command in this process.

    With `process=True`, or with environment variables, it runs in a process of its own.
    """
    monkeypatch.delenv("BPEKATA_VIA_MAKE", raising=False)
    monkeypatch.setenv("COLUMNS", "120")

    def cli(*args, stdin=b"", process=False, **environment):
        args = [*map(str, args)]
        if process or environment:
            command, env = [sys.executable, "-m", "bpekata", *args], {**os.environ, **environment}
            done = subprocess.run(command, input=stdin, capture_output=True, env=env)
            assert b"Traceback" not in done.stderr, done.stderr.decode()
            return Run(done.returncode, done.stdout, done.stderr.decode(errors="replace"))
        with CliRunner().isolation(stdin) as (out, err, _):
            code = execute(args, new_session())
            sys.stdout.flush()
            sys.stderr.flush()
            return Run(code, out.getvalue(), err.getvalue().decode())

    return cli
