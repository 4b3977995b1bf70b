"""The parent's handle on one child process."""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections import deque
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple

from bpekata.runner.child import kill_group
from bpekata.runner.dependencies import installed_packages
from bpekata.runner.messages import Message, Request

_ENVIRONMENT = {
    "HYPOTHESIS_NO_PLUGINS": "1",  # Trio's starts a program, which a confined child may not.
    "MALLOC_ARENA_MAX": "2",  # Each arena and each BLAS thread counts against the memory limit.
    "OPENBLAS_NUM_THREADS": "1",
    "PYTEST_ADDOPTS": "",
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    "PYTEST_PLUGINS": "",
    "PYTHONBREAKPOINT": "0",
    "PYTHONOPTIMIZE": "",  # If set, it would remove every assert.
    "PYTHONWARNINGS": "ignore",
}


class Setup(NamedTuple):
    """How a child starts. The hash seed decides the order of a set of strings."""

    hash_seed: int = 0
    imports: tuple[str, ...] = ()


class Process:
    """A child in a temporary folder of its own. What it sends arrives in `messages`."""

    def __init__(self, setup: Setup) -> None:
        self.messages: SimpleQueue[Message] = SimpleQueue()
        self._task_pid: int | None = None  # known while a task is running
        self._is_unwanted = False  # whether the latest task should be killed
        self.stderr: deque[str] = deque(maxlen=6)
        self._temporary = tempfile.TemporaryDirectory(prefix="bpekata-", ignore_cleanup_errors=True)
        self.folder = Path(self._temporary.name).resolve()
        self._packages = installed_packages()
        own_settings = {
            "HYPOTHESIS_STORAGE_DIRECTORY": str(self.folder / ".hypothesis"),
            "PYTHONHASHSEED": str(setup.hash_seed),
        }
        flags = ["-B"] if sys.dont_write_bytecode else []
        self._popen = subprocess.Popen(
            [sys.executable, *flags, "-m", "bpekata.runner.child", *setup.imports],
            cwd=self.folder,
            env={**os.environ, **_ENVIRONMENT, **own_settings},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def is_alive(self) -> bool:
        return self._popen.poll() is None

    @property
    def can_be_reused(self) -> bool:
        return self.is_alive and self._packages == installed_packages()

    def send(self, request: Request) -> None:
        assert self._popen.stdin
        self._is_unwanted = False
        with suppress(OSError):  # If the child has died, its last message says so.
            self._popen.stdin.write(pickle.dumps(request))
            self._popen.stdin.flush()

    def stop_task(self) -> None:
        """Kill the latest task: now if it is running, or else as soon as it starts."""
        self._is_unwanted = True
        if pid := self._task_pid:
            kill_group(pid)

    def close(self) -> None:
        if self.is_alive:
            self.stop_task()
            self._popen.kill()
        assert self._popen.stdin
        with suppress(OSError):
            self._popen.stdin.close()
        self._popen.wait()
        self._temporary.cleanup()

    def _read(self) -> None:
        assert self._popen.stdout
        with self._popen.stdout as lines:
            for line in lines:
                if message := Message.decode(line):
                    if message.kind in ("started", "exited"):
                        self._task_pid = message.value if message.kind == "started" else None
                        if self._is_unwanted:
                            self.stop_task()
                    self.messages.put(message)
                elif line.strip() and b"\0" not in line:
                    self.stderr.append(line.decode(errors="replace").strip())
        self.messages.put(Message("exited", self._popen.wait()))
