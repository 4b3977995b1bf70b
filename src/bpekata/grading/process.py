"""Give a job to a guarded child, and collect what it reports."""

import json
import pickle
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from bpekata.grading.answer import Answer
from bpekata.grading.children import CHILDREN
from bpekata.grading.guard import BlackBox
from bpekata.grading.verdict import Failure


@dataclass(frozen=True)
class Job:
    """A task, named `module:function`. It takes a `Trial` and `options`, and yields findings."""

    task: str
    answer: Answer
    options: tuple[object, ...] = ()
    hash_seed: int = 0


@dataclass(frozen=True)
class Report:
    """A child's findings, the latest under each key, and the accident that cut it short, if any."""

    findings: dict[str, Any]
    accident: Failure | None


@contextmanager
def started(job: Job) -> Iterator[Callable[[], Report]]:
    """Start a job, and give a function that waits for its report."""
    with CHILDREN.one(job.hash_seed) as child:
        child.give(pickle.dumps(job))

        def report() -> Report:
            exit_code = child.process.wait()
            CHILDREN.check()
            return _report(job, BlackBox(child.folder), exit_code)

        yield report


def run(job: Job) -> Report:
    """Run a job to its end."""
    with started(job) as report:
        return report()


def _report(job: Job, box: BlackBox, exit_code: int) -> Report:
    findings: dict[str, Any] = {}
    with suppress(FileNotFoundError, json.JSONDecodeError):  # It may have died mid-line.
        for line in (box.folder / "findings").read_text(encoding="utf-8").splitlines():
            findings |= json.loads(line)
    if "accident" in findings:
        return Report(findings, Failure(**findings.pop("accident")))
    # Exiting with 0 proves nothing: an answer can do that.
    return Report(findings, None if findings.pop("done", False) else _wreck(job, box, exit_code))


def _wreck(job: Job, box: BlackBox, exit_code: int) -> Failure:
    """Say why a child ended without a word."""
    name = job.answer.path.name.encode("ascii", "backslashreplace").decode()
    frame = re.search(rf'[/\\]{re.escape(name)}", line (\d+)', box.stack)
    scene: dict[str, Any] = {
        "call": box.call or None,
        "output": box.output,
        "file": str(job.answer.path),
        "line": int(frame[1]) if frame else None,
    }
    if box.stack.startswith("Timeout"):
        doing = "this call" if box.call else "the code at the top level of the file"
        advice = "Does every turn of each loop bring it nearer to its end?"
        return Failure(
            "timeout", f"{doing} did not finish, and was stopped.", advice=advice, **scene
        )
    ending = f"was killed by signal {-exit_code}" if exit_code < 0 else f"exited with {exit_code}"
    advice = "An answer returns or raises; it never ends the process."
    return Failure("exited", f"Python {ending} before grading was over.", advice=advice, **scene)
