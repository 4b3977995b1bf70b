import json
import os
import subprocess
import sys

import pytest

from bpekata.course.catalogue import find
from bpekata.course.stubs import write_missing
from bpekata.practice.progress import grade_file
from bpekata.practice.workspace import Workspace


@pytest.fixture
def grade(tmp_path):
    """Grade source, text or bytes, as a kata. Give the failure, or None for a pass."""

    def grade(kata, source):
        file = tmp_path / "answer.py"
        file.write_bytes(source if isinstance(source, bytes) else source.encode())
        verdict = grade_file(find(kata), file)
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
    """Save an answer in the workspace: the reference, unless source is given."""

    def write(kata, source=None):
        kata = find(kata)
        workspace.file(kata).write_text(source or kata.solution.read_text("utf-8"), "utf-8")
        return workspace.file(kata)

    return write


class Run:
    def __init__(self, finished):
        self.code = finished.returncode
        self.bytes = finished.stdout
        self.out = finished.stdout.decode(errors="replace")
        self.err = finished.stderr.decode(errors="replace")

    @property
    def json(self):
        return json.loads(self.out)

    def refused(self, cause):
        """Say whether it ended with code 2, and one line on stderr that names the cause."""
        return self.code == 2 and self.err.count("\n") == 1 and cause in self.err

    def __repr__(self):
        return f"exit {self.code}\n{self.out}\n{self.err}"


@pytest.fixture
def cli(monkeypatch):
    """Run the real command in a process of its own."""
    monkeypatch.delenv("BPEKATA_VIA_MAKE", raising=False)

    def cli(*args, stdin=b"", **environment):
        command = [sys.executable, "-m", "bpekata", *map(str, args)]
        env = {**os.environ, "COLUMNS": "120", "PYTHONIOENCODING": "utf-8", **environment}
        run = Run(subprocess.run(command, input=stdin, capture_output=True, env=env))
        assert "Traceback" not in run.err, run
        return run

    return cli
