"""Run a bench in a thread, so that a front end can draw it as it goes."""

import threading
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from bpekata.app.bench.results import Results
from bpekata.app.bench.running import MAX_SECONDS, bench
from bpekata.app.editing import within_workspace
from bpekata.app.sessions import Sessions
from bpekata.errors import GraderError, InputError
from bpekata.runner.runner import Cancelled

_JOB = "bench"


@dataclass(frozen=True)
class BenchState:
    stage: Literal["new", "running", "finished", "stopped", "failed"] = "new"
    results: Results = field(default_factory=Results)
    error: str = ""


class BackgroundBench:
    """Runs one bench at a time. Any thread may read `state`."""

    def __init__(self, sessions: Sessions) -> None:
        self.state = BenchState()
        self._sessions = sessions
        self._lock = threading.Lock()
        self._is_stopping = False

    @property
    def progress(self) -> str:
        return self._sessions.progress(_JOB)

    def start(self, file: str, seconds: int) -> None:
        """Start on a file of the workspace, or with "" on the built-in words."""
        if not 1 <= seconds <= MAX_SECONDS:
            raise InputError(f"a bench takes from 1 to {MAX_SECONDS} seconds")
        path = within_workspace(self._sessions.without_job(), file) if file else None
        if path and not path.is_file():
            raise InputError(f"there is no file {file} in the workspace")
        with self._lock:
            if self.state.stage == "running":
                raise InputError("a bench is running already: stop it, or let it finish")
            self.state, self._is_stopping = BenchState("running"), False
        threading.Thread(target=self._run, args=(path, seconds), daemon=True).start()

    def stop(self) -> None:
        self._is_stopping = True
        self._sessions.cancel(_JOB)

    def _run(self, file: Path | None, seconds: int) -> None:
        def publish(results: Results) -> None:
            self.state = BenchState("running", deepcopy(results))

        try:
            with self._sessions.job(_JOB) as session:
                if self._is_stopping:
                    raise Cancelled
                self.state = BenchState("finished", bench(session, file, seconds, publish))
        except Cancelled:
            self.state = replace(self.state, stage="stopped")
        except (InputError, GraderError, OSError) as error:
            self.state = replace(self.state, stage="failed", error=str(error))
