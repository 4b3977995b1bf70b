"""Start tasks in child processes, and collect what they report."""

import math
import re
import shutil
import signal
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from queue import Empty
from typing import Generic, TypeVar

from bpekata.errors import GraderError
from bpekata.runner.dependencies import Dependency
from bpekata.runner.failure import STUCK_IN_C, Failure
from bpekata.runner.guard import TIMEOUT, CrashRecord
from bpekata.runner.messages import Message, Request
from bpekata.runner.process import Process, Setup
from bpekata.runner.snapshot import Snapshot

Result = TypeVar("Result")

_PLAIN = Setup()
# An answer's own crash ends in another signal, such as SIGSEGV or SIGABRT.
_FROM_OUTSIDE = ("SIGKILL", "SIGTERM", "SIGINT", "SIGHUP", "SIGXCPU", "SIGXFSZ")


class Cancelled(Exception):
    """The result is no longer wanted."""


class OutOfTime(Exception):
    """A `time_limit` has run out."""


class Runner:
    """Keeps idle children for reuse until it is closed. Any thread may set `cancelled`."""

    def __init__(
        self, on_progress: Callable[[str], object] = lambda _: None, timeout: float = TIMEOUT
    ) -> None:
        self.on_progress = on_progress
        self.timeout = timeout
        self.cancelled = threading.Event()
        self.deadline = math.inf
        self.files_read: set[Dependency] = set()  # by the answers, since it was last cleared
        self._idle: dict[Setup, list[Process]] = defaultdict(list)

    @contextmanager
    def time_limit(self, seconds: float) -> Iterator[None]:
        """Within this block, waiting for a task raises `OutOfTime` after so many seconds in all."""
        self.deadline = time.monotonic() + seconds
        try:
            yield
        finally:
            self.deadline = math.inf

    def warm_up(self, setup: Setup, children: int = 1) -> None:
        """Start children now, so that the next tasks need not wait for their imports."""
        self._idle[setup] += [self._take(setup) for _ in range(children)]

    @contextmanager
    def start(
        self,
        task: Callable[..., Iterator[Result]],
        snapshot: Snapshot,
        *args: object,
        setup: Setup = _PLAIN,
    ) -> Iterator["Job[Result]"]:
        """Run `task(answer, *args)` in a child. Leaving the block stops it."""
        process = self._take(setup)
        with ExitStack() as on_error:
            on_error.callback(process.close)
            with _blaming_the_grader():
                folder = Path(tempfile.mkdtemp(dir=process.folder))
            request = Request(task, snapshot, args, folder, self.timeout)
            process.send(request)
            yield (job := Job[Result](self, process, request))
            job.stop()
            shutil.rmtree(folder, ignore_errors=True)
            on_error.pop_all()
        self._idle[setup].append(process)

    def run(
        self,
        task: Callable[..., Iterator[Result]],
        snapshot: Snapshot,
        *args: object,
        setup: Setup = _PLAIN,
    ) -> tuple[list[Result], Failure | None]:
        """Run a task to its end. Return its results, and the failure that cut it short, if any."""
        with self.start(task, snapshot, *args, setup=setup) as job:
            return list(job), job.crash

    def close(self) -> None:
        for processes in self._idle.values():
            while processes:
                processes.pop().close()

    def _take(self, setup: Setup) -> Process:
        with suppress(IndexError):
            while not (process := self._idle[setup].pop()).can_be_reused:
                process.close()
            return process
        with _blaming_the_grader():
            return Process(setup)


class Job(Generic[Result]):
    """Iterate over it for the task's results. After the last, `crash` says if it was cut short."""

    def __init__(self, runner: Runner, process: Process, request: Request) -> None:
        self.crash: Failure | None = None
        self._runner, self._process, self._request = runner, process, request
        self._has_finished = self._has_exited = False

    def __iter__(self) -> Iterator[Result]:
        while not self._has_exited:
            match self._receive():
                case ("result", result):
                    yield result
                case ("progress", line):
                    self._runner.on_progress(line)
                case ("read", file):
                    self._runner.files_read.add(file)
                case ("finished", crash):
                    self.crash, self._has_finished = crash, True
                case ("broken", cause):
                    raise GraderError(cause)
                # An exit code of 0 proves nothing, because an answer can exit with it.
                case ("exited", code) if not self._has_finished:
                    self.crash = self._explain_exit(code)

    def stop(self) -> None:
        if not self._has_exited:
            self._process.stop_task()
        while not self._has_exited:
            self._receive()

    def _receive(self) -> Message:
        while not self._runner.cancelled.is_set():
            if time.monotonic() > self._runner.deadline:
                raise OutOfTime
            with suppress(Empty):
                message = self._process.messages.get(timeout=0.02)
                self._has_exited = message.kind == "exited"
                return message
        raise Cancelled

    def _explain_exit(self, code: int) -> Failure:
        """Say why the child died. It is the answer's fault only if the answer was running."""
        record = CrashRecord(None, "", "")
        with suppress(OSError):
            record = CrashRecord.read(self._request.folder)
        names = {-each.value: each.name for each in signal.Signals}
        ending = f"was killed by {names[code]}" if code in names else f"exited with {code}"
        if record.call is None or names.get(code) in _FROM_OUTSIDE:
            said = " ".join(self._process.stderr) or record.stack.partition("\n")[0]
            raise GraderError(f"its child process {ending}. {said}".strip())

        file = self._request.snapshot.source.path.name.encode("ascii", "backslashreplace").decode()
        frame = re.search(rf'[/\\]{re.escape(file)}", line (\d+)', record.stack)
        is_hang = record.stack.startswith("Timeout")
        if is_hang:
            what = "this call" if record.call else "the code at the top level of the file"
            message = f"{what} did not finish, and was stopped."
            advice = "Does every pass through each loop bring it nearer to its end?"
            advice = STUCK_IN_C if record.was_stuck_in_c else advice
        else:
            message = f"Python {ending} before grading was over."
            advice = "Look for os._exit, or a crash in a C extension. Return or raise instead."
        return Failure(
            "timeout" if is_hang else "exited",
            message,
            call=record.call or None,
            line=int(frame[1]) if frame else None,
            advice=advice,
            output=record.output,
        )


@contextmanager
def _blaming_the_grader() -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError) as error:
        raise GraderError(f"its child process could not start: {error}") from None
