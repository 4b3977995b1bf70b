"""The child process. It serves requests, and while idle imports the modules in its arguments.

Each request runs in a fork, so the imports are paid for once, and no answer leaves anything behind
for the next. Where there is no fork, as on Windows, the child serves one request and exits.
"""

import gc
import os
import pickle
import select
import signal
import sys
import threading
import traceback
from contextlib import ExitStack, suppress
from importlib import import_module
from io import BufferedReader
from pathlib import Path
from typing import IO, NoReturn

from bpekata.errors import GraderError
from bpekata.runner.answer import Answer
from bpekata.runner.confinement import confine
from bpekata.runner.dependencies import report_reads
from bpekata.runner.failure import Failed
from bpekata.runner.guard import ChildGuard
from bpekata.runner.messages import Message, Request

_SNAPSHOT_FILE = "BPEKATA_SNAPSHOT"
_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # With the default, collecting slows the imports down.
_THREAD_STACK = 16 << 20  # The default follows `ulimit -s`, and could use up the memory limit.


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # The answer must not be able to read the requests, or to print into the replies.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    _silence(0)
    _silence(1)
    modules = sys.argv[1:]
    while _next_request_comes(requests, modules):
        request = pickle.load(requests)
        if not hasattr(os, "fork") or (pid := os.fork()) == 0:
            _serve(request, requests, replies)
        _, status = os.waitpid(pid, 0)
        kill_group(pid)
        _send(replies, Message("exited", os.waitstatus_to_exitcode(status)))


def _next_request_comes(requests: BufferedReader, modules: list[str]) -> bool:
    """Wait for a request. Meanwhile, import what later tasks would otherwise have to."""
    while modules and hasattr(os, "fork") and not select.select([requests], [], [], 0)[0]:
        import_module(modules.pop(0))
    return bool(requests.peek())


def kill_group(pid: int) -> None:
    """Kill a process, and every process that it has started."""
    with suppress(OSError):
        if sys.platform == "win32":
            os.system(f"taskkill /f /t /pid {pid} > nul 2>&1")
        else:
            os.killpg(pid, signal.SIGKILL)


def _serve(request: Request, requests: IO[bytes], replies: IO[bytes]) -> NoReturn:
    try:
        if sys.platform != "win32" and os.getpgid(0) != os.getpid():
            os.setsid()
        _send(replies, Message("started", os.getpid()))
        threading.stack_size(_THREAD_STACK)
        threading.Thread(target=_exit_with_parent, args=[requests.fileno()], daemon=True).start()
        _run(request, replies)
    except (GraderError, ImportError) as error:  # The second comes from a broken install.
        _send(replies, Message("broken", str(error)))
    except BaseException:
        _send(replies, Message("broken", traceback.format_exc(limit=-3)))
    finally:
        os._exit(0)  # A thread or an exit handler of the answer's must not keep the parent waiting.


def _run(request: Request, replies: IO[bytes]) -> None:
    def announce(line: str) -> None:
        _send(replies, Message("progress", line))

    def send(result: object) -> None:
        _send(replies, Message("result", result))

    os.chdir(request.folder)
    # Import the reference first, so that its imports, such as NumPy, are not charged to the answer.
    request.snapshot.reference()
    if request.snapshot.mentions("multiprocessing", "ProcessPool"):
        _allow_subprocesses(request)
    guard = ChildGuard(request.folder, request.timeout, announce)
    _silence(2)
    report_reads(
        lambda file: _send(replies, Message("read", file)),
        when=lambda: guard.is_in_a_call,
        scratch=Path.cwd().parent,
    )
    if request.snapshot.is_confined:
        confine(request.folder, ExitStack())  # It is never undone: a thread may still be running.
    answer = Answer(request.snapshot, guard, 2 * request.timeout, announce, send)
    try:
        for result in request.task(answer, *request.args):
            send(result)
    except BaseException as error:
        if error is not guard.error and not isinstance(error, Failed):
            raise  # The error is the grader's, not the answer's.
        _send(replies, Message("finished", answer.describe(error)))
    else:
        _send(replies, Message("finished", None))


def _allow_subprocesses(request: Request) -> None:
    """Let the answer use multiprocessing, whose new processes have to import it too."""
    import multiprocessing

    if hasattr(os, "fork"):  # The tests make thousands of calls, and spawning is far slower.
        multiprocessing.set_start_method("fork", force=True)
    (file := request.folder / "snapshot").write_bytes(pickle.dumps(request.snapshot))
    os.environ[_SNAPSHOT_FILE] = str(file)


def _exit_with_parent(requests: int) -> None:
    os.read(requests, 1)  # The parent sends nothing during a task, so this waits until it is gone.
    kill_group(os.getpid())


def _send(replies: IO[bytes], message: Message) -> None:
    replies.write(message.encode())
    replies.flush()


def _silence(descriptor: int) -> None:
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)


if __name__ == "__main__":
    main()
elif __name__ == "__mp_main__":  # multiprocessing has spawned this process for the answer.
    pickle.loads(Path(os.environ[_SNAPSHOT_FILE]).read_bytes()).install()
