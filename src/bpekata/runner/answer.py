"""What a task in the child works with: the answer, its guard, and plain words for its errors."""

import errno
import traceback
from collections.abc import Callable
from dataclasses import dataclass, replace
from types import ModuleType

from bpekata.errors import GraderError
from bpekata.runner.calls import LONG, Call
from bpekata.runner.confinement import Refused
from bpekata.runner.failure import Failed, Failure
from bpekata.runner.guard import MEMORY_LIMIT, ChildGuard, OutOfMemory
from bpekata.runner.snapshot import Snapshot

_NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)
_MODULES = ("re", "regex", "struct")
_DEMO = 'A demo belongs under `if __name__ == "__main__":`.'


@dataclass(frozen=True)
class Answer:
    """`announce` sends a line of progress to the front end, and `send` a result to the parent."""

    snapshot: Snapshot
    guard: ChildGuard
    import_seconds: float
    announce: Callable[[str], None]
    send: Callable[[object], None]  # for a result that cannot be yielded, as from within a hook

    def load(self) -> ModuleType:
        """Import the answer from scratch, so that nothing is left from earlier calls."""
        with self.guard.watching("", self.import_seconds):
            return self.snapshot.load()

    def with_edit(self, text: str) -> "Answer":
        assert self.snapshot.is_confined, "only a task that is confined may run an edit"
        return replace(self, snapshot=self.snapshot.with_edit(text))

    def describe(self, error: BaseException) -> Failure:
        """Describe the error that ended the latest call, unless the machine is to blame for it."""
        if isinstance(error, GraderError):
            raise error
        if isinstance(error, OSError) and error.errno in _NO_ROOM:
            raise GraderError(f"cannot write {error.filename or 'a file'}: {error.strerror}")
        if isinstance(error.__context__, RecursionError):  # The answer turned it into another.
            error = error.__context__
        path = str(self.snapshot.source.path)
        frames = traceback.walk_tb(error.__traceback__)
        own = [(f.f_code.co_name, line) for f, line in frames if f.f_code.co_filename == path]
        function, line = own[-1] if own else ("", None)
        failure = _in_plain_words(error, function, self.guard.call)
        return replace(
            failure,
            call=failure.call or self.guard.call or None,
            output=self.guard.output,
            line=failure.line or line,
        )


def _in_plain_words(error: BaseException, function: str, call: Call | str) -> Failure:
    raised = traceback.format_exception_only(error)[-1].strip()[:300]
    match error:
        case Failed():
            return error.failure
        case NotImplementedError():
            return Failure("missing", f"`{function}` is not written yet.", actual=raised)
        case OutOfMemory() | MemoryError():
            advice = "Look for a list or a string that keeps growing, or a copy made in a loop."
            return Failure(
                "memory", f"your code needs over {MEMORY_LIMIT >> 20:,} MB.", advice=advice
            )
        case Refused():
            return Failure("exception", f"{error}.")
        case SystemExit():
            advice = f"Return or raise instead. {_DEMO}"
            return Failure("exited", "your code calls exit().", advice=advice)
        case EOFError():
            message = "your code waits for input(), but nobody types during grading."
            advice = f"All input comes as arguments. {_DEMO}"
            return Failure("exception", message, actual=raised, advice=advice)
        case RecursionError():
            message = "your code recurses too deeply."
            return Failure("exception", message, actual=raised, advice=_about_recursion(call))
    place = " as the file is imported" if function == "<module>" else ""
    kind = type(error)
    # Alone, a name such as `error` in `re.error` would say nothing.
    module = kind.__module__.partition(".")[0]
    name = f"{module}.{kind.__name__}" if module in _MODULES else kind.__name__
    return Failure("exception", f"your code raises {name}{place}.", actual=raised)


def _about_recursion(call: Call | str) -> str:
    """A call that never stops recursing is shrunk to a short one, so a long one does stop."""
    limit = "Python allows about 1,000 nested calls"
    if isinstance(call, Call) and call.size >= LONG:
        return (
            f"{limit}, and this input has {call.size:,} tokens. Code that recurses once per token,"
            " or once per merge, runs out of them. Use a loop."
        )
    if isinstance(call, Call):
        return f"{limit}, and this short input uses them all. Is there a base case?"
    return f"{limit}. Code that recurses once per token, or that has no base case, runs out."
