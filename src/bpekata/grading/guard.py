"""Limits on an answer's time and memory, and a black box that outlives the process.

This guards against accidents. It is not a sandbox.
"""

import faulthandler
import io
import mmap
import os
import signal
import sys
import threading
import time
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from types import TracebackType
from typing import Any

SECONDS = 3.0  # for one call, on a machine and an answer that have been quick so far
PATIENCE = 25  # a call may also take this many times the slowest one that has finished
LONGEST = 180.0
MEMORY = 1 << 30

_CALL_BYTES = 60_000
_OUTPUT_BYTES = 1_000


class OutOfMemory(BaseException):
    """Not an Exception, so that nothing catches it and tries again with a smaller input."""


class Guard:
    """Sets no limits: for plain pytest, and for debugging."""

    def watching(self, call: str, seconds: float = 0) -> AbstractContextManager[object]:
        """Return a context for one call, which may take at least `seconds`."""
        return nullcontext()


@dataclass(frozen=True)
class BlackBox:
    """The files that say what a child was doing when it ended."""

    folder: Path

    @property
    def call(self) -> str:
        return self._read("call")

    @property
    def output(self) -> str:
        return self._read("output")

    @property
    def stack(self) -> str:
        return self._read("stack")

    def _read(self, name: str) -> str:
        file = self.folder / name
        data = file.read_bytes() if file.exists() else b""
        return data.partition(b"\0")[0].decode(errors="replace")


class ChildGuard(Guard):
    """Takes over the process: its limits, its output, and its end if a call runs too long."""

    def __init__(self, box: BlackBox) -> None:
        self.box = box
        self._call = _Slot(box.folder / "call", _CALL_BYTES)
        self._output = _Tail(_Slot(box.folder / "output", _OUTPUT_BYTES))
        self._stack = (box.folder / "stack").open("w")
        self._slowest = 0.0
        self._started = time.monotonic()
        self._allowed = LONGEST
        faulthandler.enable(self._stack)
        limit_memory(MEMORY)
        threading.Thread(target=self._keep_time, args=[os.getppid()], daemon=True).start()

    def capture_output(self) -> None:
        """Keep the end of what each call prints, and discard the rest."""
        sys.stdout = sys.stderr = io.TextIOWrapper(
            self._output, "utf-8", "backslashreplace", write_through=True
        )

    def watching(self, call: str, seconds: float = 0) -> AbstractContextManager[object]:
        self._call.set(call.encode(errors="backslashreplace")[:_CALL_BYTES])
        self._output.clear()
        self._started = time.monotonic()
        self._allowed = min(max(SECONDS, seconds, PATIENCE * self._slowest), LONGEST)
        self._earns_time = not seconds
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self._allowed = LONGEST
        if isinstance(error, MemoryError):
            limit_memory(None)  # The report needs some too.
            raise OutOfMemory().with_traceback(traceback) from None
        if self._earns_time:
            self._slowest = max(self._slowest, time.monotonic() - self._started)

    def _keep_time(self, parent: int) -> None:
        # faulthandler's timer is a C thread, so it stops a loop in C or under a bare `except` too.
        # Setting it costs more than a small call does, so it is set from here, ten times a second.
        # A loop in C starves this thread, and that is why the timer never runs far ahead.
        while os.getppid() == parent:
            with suppress(MemoryError, RuntimeError):
                left = self._started + self._allowed - time.monotonic()
                ahead = left if self._allowed < LONGEST else max(SECONDS, PATIENCE * self._slowest)
                timeout = max(min(left, ahead), 0.01)
                faulthandler.dump_traceback_later(timeout, exit=True, file=self._stack)
            time.sleep(0.1)
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)  # Nobody is left to read the verdict.
        os._exit(1)


class _Slot:
    """A small file, mapped into memory: writing is instant, and survives any crash."""

    def __init__(self, path: Path, size: int) -> None:
        path.write_bytes(bytes(size + 1))
        with path.open("r+b") as file:
            self._memory = mmap.mmap(file.fileno(), 0)

    def set(self, data: bytes) -> None:
        self._memory[: len(data) + 1] = data + b"\0"


class _Tail(io.BytesIO):
    """A stream that keeps only its end."""

    def __init__(self, slot: _Slot) -> None:
        self._slot = slot
        self._kept = b""

    def write(self, data: Any) -> int:
        self._kept = (self._kept + data)[-_OUTPUT_BYTES:]
        self._slot.set(self._kept)
        return len(data)

    def clear(self) -> None:
        if self._kept:
            self._kept = b""
            self._slot.set(b"")

    def fileno(self) -> int:
        return 1


def limit_memory(size: int | None) -> None:
    """Make this process raise MemoryError beyond `size` bytes, where the system allows that."""
    if sys.platform != "win32":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_AS)
        with suppress(ValueError, OSError):  # Where this is refused, the time limit has to do.
            resource.setrlimit(resource.RLIMIT_AS, (size or hard, hard))
