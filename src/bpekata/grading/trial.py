"""An answer on trial in the child: load it, and put whatever goes wrong into plain words."""

import traceback
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType

from bpekata.grading.answer import Answer
from bpekata.grading.guard import MEMORY, ChildGuard, OutOfMemory
from bpekata.grading.spy import Spy
from bpekata.grading.verdict import Failed, Failure


@dataclass(frozen=True)
class Trial:
    """What every task in the child is given."""

    answer: Answer
    guard: ChildGuard

    @property
    def reference(self) -> ModuleType:
        return self.answer.kata.reference()

    def spy(self, strict: bool = True) -> Spy:
        """Load the answer afresh, with nothing left over from earlier calls."""
        with self.guard.watching("", seconds=6):  # Its imports may be slow to start.
            module = self.answer.load()
        return Spy(module, self.reference, self.guard, strict)

    def failure(self, error: BaseException) -> Failure:
        """Describe an error that the latest call ended in."""
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if Path(frame.filename) == self.answer.path]
        failure = _in_words(error, own[-1].name if own else "")
        return replace(
            failure,
            call=failure.call or self.guard.box.call or None,
            output=self.guard.box.output,
            file=failure.file or str(self.answer.path),
            line=failure.line or (own[-1].lineno if own else None),
        )


def _in_words(error: BaseException, function: str) -> Failure:
    raised = traceback.format_exception_only(error)[-1].strip()[:300]
    match error:
        case Failed():
            return error.failure
        case NotImplementedError():
            return Failure("missing", f"`{function}` is not written yet.", actual=raised)
        case OutOfMemory() | MemoryError():
            advice = "Look for a list or a string that keeps growing, or a copy made in a loop."
            return Failure("memory", f"your code needs over {MEMORY >> 20:,} MB.", advice=advice)
        case SystemExit():
            advice = 'Return or raise instead. A demo belongs under `if __name__ == "__main__":`.'
            return Failure("exited", "your code calls exit().", advice=advice)
        case EOFError():
            advice = (
                'All input comes as arguments. A demo belongs under `if __name__ == "__main__":`.'
            )
            message = "your code waits for input(), but nobody types during grading."
            return Failure("exception", message, actual=raised, advice=advice)
        case RecursionError():
            advice = (
                "Python allows about 1,000 nested calls. Is there a base case? Would a loop do?"
            )
            return Failure(
                "exception", "your code recurses too deeply.", actual=raised, advice=advice
            )
    place = " as the file is imported" if function == "<module>" else ""
    return Failure("exception", f"your code raises {type(error).__name__}{place}.", actual=raised)
