"""The child processes: started when they are needed or ahead of time, and never left behind."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_ENVIRONMENT = {
    "MALLOC_ARENA_MAX": "2",  # Each arena and each BLAS thread counts against the memory limit.
    "OPENBLAS_NUM_THREADS": "1",
    "PYTEST_ADDOPTS": "",
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    "PYTEST_PLUGINS": "",
    "PYTHONBREAKPOINT": "0",
    "PYTHONOPTIMIZE": "",  # It would remove every assert.
    "PYTHONWARNINGS": "ignore",
}


class Cancelled(Exception):
    """The verdict is no longer wanted."""


class Child:
    """A process in a folder of its own. It imports `preload`, and waits to be given one job."""

    def __init__(self, hash_seed: int, *preload: str) -> None:
        self._temporary = tempfile.TemporaryDirectory(prefix="bpekata-", ignore_cleanup_errors=True)
        self.folder = Path(self._temporary.name)
        self.process = subprocess.Popen(
            [sys.executable, "-m", "bpekata.grading.child", *preload],
            cwd=self.folder,
            env={**os.environ, **_ENVIRONMENT, "PYTHONHASHSEED": str(hash_seed)},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def give(self, job: bytes) -> None:
        (self.folder / "job").write_bytes(job)
        self._hang_up(b"\n")

    def kill(self) -> None:
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()

    def close(self) -> None:
        self.kill()
        self._hang_up()
        self.process.wait()
        self._temporary.cleanup()

    def _hang_up(self, last_words: bytes = b"") -> None:
        if (pipe := self.process.stdin) and not pipe.closed:
            with suppress(OSError), pipe:  # If it has died, the report will say so.
                pipe.write(last_words)


class Children:
    """All of this process's children. `cancel` may be called from any thread."""

    def __init__(self) -> None:
        self.cancelled = threading.Event()
        self._spares: dict[int, Child] = {}
        self._working: set[Child] = set()

    @contextmanager
    def one(self, hash_seed: int) -> Iterator[Child]:
        child = self._spares.pop(hash_seed, None) or Child(hash_seed)
        self._working.add(child)
        try:
            self.check()
            yield child
        finally:
            self._working.discard(child)
            child.close()

    def prepare(self) -> None:
        """Start the two that the next grading needs: most of its time would go to imports."""
        tasks = "bpekata.grading.tasks"
        preloads = {0: [tasks, "bpekata.grading.suite", "bpekata.checks.strategies"], 1: [tasks]}
        for hash_seed in preloads.keys() - self._spares.keys():
            self._spares[hash_seed] = Child(hash_seed, *preloads[hash_seed])

    def dismiss(self) -> None:
        """Stop those that were prepared, and never needed."""
        while self._spares:
            self._spares.popitem()[1].close()

    def cancel(self) -> None:
        """Stop all work, until `cancelled` is cleared."""
        self.cancelled.set()
        for child in list(self._working):
            child.kill()

    def check(self) -> None:
        if self.cancelled.is_set():
            raise Cancelled


CHILDREN = Children()
