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
    file: str = ""
    seconds: int | None = None


class BackgroundBench:
    """Runs one bench at a time. Any thread may read `state`."""

    def __init__(self, sessions: Sessions) -> None:
        self.state = self._earlier = BenchState()
        self._sessions = sessions
        self._lock = threading.Lock()
        self._is_stopping = False

    @property
    def progress(self) -> str:
        return self._sessions.progress(_JOB)

    def start(self, file: str, seconds: int | None) -> None:
        """Start on a file of the workspace, or with "" on the built-in words."""
        if seconds is not None and not 1 <= seconds <= MAX_SECONDS:
            raise InputError(f"a bench takes from 1 to {MAX_SECONDS} seconds")
        path = within_workspace(self._sessions.without_job(), file) if file else None
        if path and not path.is_file():
            raise InputError(f"there is no file {file} in the workspace")
        with self._lock:
            if self.state.stage == "running":
                if (file, seconds) == (self.state.file, self.state.seconds):
                    return  # The same request has come twice.
                raise InputError("a bench is running already: stop it, or let it finish")
            self._earlier, self._is_stopping = self.state, False
            self.state = BenchState("running", file=file, seconds=seconds)
        threading.Thread(target=self._run, args=(path, seconds), daemon=True).start()

    def stop(self) -> None:
        self._is_stopping = True
        self._sessions.cancel(_JOB)

    def _run(self, file: Path | None, seconds: int | None) -> None:
        def publish(results: Results) -> None:
            self.state = replace(self.state, results=deepcopy(results))

        try:
            with self._sessions.job(_JOB) as session:
                if self._is_stopping:
                    raise Cancelled
                results = bench(session, file, seconds, publish)
                self.state = replace(self.state, stage="finished", results=results)
        except Cancelled:
            # A run that has measured nothing does not wipe the results before it.
            has_rows = bool(self.state.results.rows)
            self.state = replace(self.state, stage="stopped") if has_rows else self._earlier
        except (InputError, GraderError, OSError) as error:
            self.state = replace(self.state, stage="failed", error=str(error))
