"""Sessions for a front end that does several things at once, each in a thread of its own."""

import hashlib
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from bpekata.app.session import Session
from bpekata.grading.grader import warm_up
from bpekata.runner.runner import Cancelled, Runner

_MAX_IDLE = 2  # runners


class Sessions:
    """Lends each job a session with its own runner, whose children are kept warm between jobs.

    A job may have a name. Starting another of the same name makes the first raise `Cancelled`.
    """

    def __init__(self) -> None:
        self.workspace = Session().workspace
        # Keeps different workspaces apart in shared storage, such as a browser's.
        self.identity = hashlib.sha256(bytes(self.workspace.root)).hexdigest()[:12]
        self.warnings: deque[str] = deque(maxlen=1)  # the latest, until it has been shown
        self._lock = threading.Condition()
        self._idle: list[Runner] = []
        self._busy: dict[Runner, str | None] = {}  # with the name of its job
        self._progress: dict[Runner, str] = {}
        self._is_closed = False

    def without_job(self) -> Session:
        """Return a session for work that runs none of the learner's code."""
        return Session(on_warning=self.warnings.append, workspace=self.workspace)

    @contextmanager
    def job(self, name: str | None = None) -> Iterator[Session]:
        with self._lock:
            if self._is_closed:
                raise Cancelled
            self.cancel(name)
            runner = self._idle.pop() if self._idle else Runner()
            runner.cancelled.clear()
            self._busy[runner] = name

        def on_progress(line: str) -> None:
            self._progress[runner] = line

        runner.on_progress = on_progress
        try:
            yield Session(
                on_progress, self.warnings.append, runner=runner, workspace=self.workspace
            )
        finally:
            self._give_back(runner)

    def cancel(self, name: str | None) -> None:
        with self._lock:
            for runner, job in self._busy.items():
                if name and job == name:
                    runner.cancelled.set()

    def progress(self, prefix: str) -> str:
        """Return the latest progress line of a running job whose name starts with `prefix`."""
        with self._lock:
            running = [
                runner for runner, job in self._busy.items() if job and job.startswith(prefix)
            ]
            return self._progress.get(running[-1], "") if running else ""

    def close(self) -> None:
        """Cancel every job, and stop all child processes."""
        with self._lock:
            self._is_closed = True
            for runner in self._busy:
                runner.cancelled.set()
            self._lock.wait_for(lambda: not self._busy, timeout=5)
            while self._idle:
                self._idle.pop().close()

    def _give_back(self, runner: Runner) -> None:
        with self._lock:
            del self._busy[runner]
            self._progress.pop(runner, None)
            self._lock.notify_all()
            if self._is_closed or len(self._idle) >= _MAX_IDLE:
                runner.close()
            else:
                self._idle.append(runner)
                warm_up(runner)
