"""What the parent and a child send each other."""

import base64
import pickle
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from bpekata.runner.snapshot import Snapshot


class Request(NamedTuple):
    """Run `task(answer, *args)` in `folder`, and send back whatever it yields."""

    task: Callable[..., Iterator[object]]
    snapshot: Snapshot
    args: tuple[object, ...]
    folder: Path
    timeout: float


class Message(NamedTuple):
    kind: Literal[
        "started",  # the id of the process that runs the task
        "progress",  # a line for the learner
        "result",  # something that the task yielded
        "read",  # a file that the answer opened, as a Dependency
        "finished",  # the Failure that cut the task short, or None
        "broken",  # why the grader itself failed
        "exited",  # the exit code
    ]
    value: Any

    def encode(self) -> bytes:
        """Return one line between two NULs, which sets it apart from the child's stderr."""
        return b"\n\0" + base64.b64encode(pickle.dumps(self)) + b"\0\n"

    @classmethod
    def decode(cls, line: bytes) -> "Message | None":
        """Return the message on a line, or None for stderr or for a line that a crash cut short."""
        if len(line) > 2 and line.startswith(b"\0") and line.endswith(b"\0\n"):
            return cls(*pickle.loads(base64.b64decode(line[1:-2])))
        return None
