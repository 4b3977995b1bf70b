"""Limit the time and memory of each call, and keep a record that survives a crash."""

import faulthandler
import io
import mmap
import pickle
import re
import sys
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import Any, NamedTuple

from bpekata.errors import GraderError
from bpekata.runner.calls import LONG, Call, Step

TIMEOUT = 3.0  # seconds for one call
SLOWDOWN = 25  # A call may also take this many times as long as the slowest one so far.
MAX_TIMEOUT = 180.0  # seconds that no call may exceed
MEMORY_LIMIT = 1 << 30

_SLOW = 0.05  # seconds for a call on a short input
_SLOW_CALLS = 10  # After so many of those, the learner is told.
_CALL_BYTES = 100_000
_OUTPUT_BYTES = 1_000


class OutOfMemory(BaseException):
    """This is not an Exception, so that no `except Exception` hides it."""


class Guard:
    """Sets no limits. Plain pytest and `debug` use this one."""

    def watching(self, call: Call | str, seconds: float = 0) -> AbstractContextManager[object]:
        """Return a context in which the answer makes one call. `seconds` raises its time limit."""
        return nullcontext()


class CrashRecord(NamedTuple):
    """What a child was doing when it died."""

    call: Call | str | None  # None between calls, and "" while the answer is imported
    output: str
    stack: str  # as faulthandler wrote it

    @property
    def was_stuck_in_c(self) -> bool:
        """Say whether the timer ran for seconds, because Python never got a turn to set it anew."""
        return self.stack.startswith("Timeout") and not re.match(
            r"Timeout \(0:00:0[01]", self.stack
        )

    @classmethod
    def read(cls, folder: Path) -> "CrashRecord":
        call, output = _Slot.read(folder / "call"), _Slot.read(folder / "output")
        stack = (folder / "stack").read_text("utf-8", "replace")
        made = pickle.loads(call) if call else None
        made = Call(map(Step._make, made)) if isinstance(made, list) else made
        return cls(made, output.decode(errors="replace"), stack)


class ChildGuard(Guard):
    """Takes over the process: limits its memory, captures its output, and ends it on a hang."""

    def __init__(self, folder: Path, timeout: float, announce: Callable[[str], None]) -> None:
        self.call: Call | str = ""  # the latest
        self.error: BaseException | None = None  # the latest that came out of a call
        self._timeout, self._announce = timeout, announce
        self._slow_calls = 0
        self._call_slot = _Slot(folder / "call", _CALL_BYTES)
        self._output = _Tail(_Slot(folder / "output", _OUTPUT_BYTES))
        self._stack = (folder / "stack").open("w")
        self._slowest = self._started = 0.0
        self._deadline: float | None = None
        self._timer_is_for_a_call = False
        self._timer_lock = threading.Lock()
        faulthandler.enable(self._stack)
        threading.Thread(target=self._enforce_deadline, daemon=True).start()
        self._has_full_memory = limit_memory(MEMORY_LIMIT)
        sys.stdout = sys.stderr = io.TextIOWrapper(
            self._output, "utf-8", "backslashreplace", write_through=True
        )

    @property
    def output(self) -> str:
        """The end of what the latest call printed."""
        return self._output.kept.decode(errors="replace")

    @property
    def is_in_a_call(self) -> bool:
        return self._deadline is not None

    def watching(self, call: Call | str, seconds: float = 0) -> AbstractContextManager[object]:
        self.call = call
        # Every call is recorded, and plain tuples are pickled three times as fast as steps.
        record = pickle.dumps([*map(tuple, call)] if isinstance(call, Call) else call)
        if len(record) > _CALL_BYTES:
            record = pickle.dumps(call.in_short()[:300] if isinstance(call, Call) else call[:300])
        self._call_slot.write(record)
        self._output.clear()
        self._has_own_limit = bool(seconds)
        self._started = time.monotonic()
        self._deadline = self._started + min(max(seconds, self._usual_limit()), MAX_TIMEOUT)
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: Any) -> None:
        with self._timer_lock:
            self._deadline = None
        if self._timer_is_for_a_call:  # What is left of that call's time does not suit the next.
            self._set_timer()
        self._call_slot.write(b"")
        if isinstance(error, MemoryError):
            if not self._has_full_memory:
                raise GraderError(
                    f"it needs {MEMORY_LIMIT >> 20:,} MB, but `ulimit -v` allows less"
                )
            limit_memory(None)  # Writing the report needs memory too.
            self.error = OutOfMemory().with_traceback(traceback)
            raise self.error from None
        self.error = error or self.error
        if not self._has_own_limit:
            self._note_time(time.monotonic() - self._started)

    def _note_time(self, seconds: float) -> None:
        """Code that is slow on every call may be right, but the learner is told why they wait."""
        self._slowest = max(self._slowest, seconds)
        if seconds > _SLOW and isinstance(self.call, Call) and self.call.size < LONG:
            self._slow_calls += 1
            if self._slow_calls % _SLOW_CALLS == 0:
                took = f"Your code takes {seconds:.2f} s on a short input"
                self._announce(f"{took}, and the tests make very many such calls…")

    def _usual_limit(self) -> float:
        return max(self._timeout, SLOWDOWN * self._slowest)

    def _enforce_deadline(self) -> None:
        # faulthandler's timer runs in C, so it also stops a loop in C or under a bare `except`.
        # Setting it takes longer than a small call does, so this thread sets it ten times a second.
        # The timer stays set between calls too, because the next call may keep this thread waiting.
        while True:
            self._set_timer()
            time.sleep(0.1)

    def _set_timer(self) -> None:
        with self._timer_lock, suppress(MemoryError, RuntimeError):
            deadline = self._deadline
            self._timer_is_for_a_call = deadline is not None
            between_calls = max(self._usual_limit(), TIMEOUT) + 1
            left = deadline - time.monotonic() if deadline else between_calls
            faulthandler.dump_traceback_later(max(left, 0.01), exit=True, file=self._stack)


class _Slot:
    """A small file that is mapped into memory, so that a write is fast and survives a crash."""

    def __init__(self, path: Path, size: int) -> None:
        try:
            path.write_bytes(bytes(4 + size))
        except OSError as error:
            raise GraderError(f"cannot write {path}: {error.strerror}") from None
        with path.open("r+b") as file:
            self._memory = mmap.mmap(file.fileno(), 0)

    def write(self, data: bytes) -> None:
        self._memory[: 4 + len(data)] = len(data).to_bytes(4, "big") + data

    @staticmethod
    def read(path: Path) -> bytes:
        data = path.read_bytes()
        return data[4 : 4 + int.from_bytes(data[:4], "big")]


class _Tail(io.BytesIO):
    """A stream that keeps only the last bytes written to it."""

    def __init__(self, slot: _Slot) -> None:
        self._slot = slot
        self.kept = b""

    def write(self, data: Any) -> int:
        self.kept = (self.kept + data)[-_OUTPUT_BYTES:]
        self._slot.write(self.kept)
        return len(data)

    def clear(self) -> None:
        if self.kept:
            self.kept = b""
            self._slot.write(b"")

    def fileno(self) -> int:
        return 1


def limit_memory(extra: int | None) -> bool:
    """On Linux, raise MemoryError once this process grows by `extra` bytes. None lifts the limit.

    Return False if the system already has a lower limit.
    """
    if sys.platform == "linux":
        import resource

        # The limit is on address space, and Python may have reserved gigabytes before it began.
        reserved = int(Path("/proc/self/statm").read_text().split()[0]) * mmap.PAGESIZE
        _, hard = resource.getrlimit(resource.RLIMIT_AS)
        try:
            resource.setrlimit(resource.RLIMIT_AS, (reserved + extra if extra else hard, hard))
        except ValueError:
            return False
    return True
