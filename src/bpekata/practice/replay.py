"""Run a failing input again in this very process, with no time limit, so that a debugger works."""

import ast
import traceback
from pathlib import Path

from bpekata.grading.answer import Answer
from bpekata.grading.guard import MEMORY, Guard, limit_memory
from bpekata.grading.spy import Spy


def replay_call(answer: Answer, call: str | None) -> str:
    """Import the answer and make the call. Return its result, or its traceback, as text."""
    limit_memory(3 * MEMORY)  # A loop that appends for ever must not take the machine with it.
    try:
        names = dict(vars(answer.load()))
        if call is None:
            return "The file was imported without an error."
        *steps, last = ast.parse(call).body
        exec(compile(ast.Module(steps, []), "<debug>", "exec"), names)
        return f"yours     {eval(ast.unparse(last), names)!r}"
    except (Exception, SystemExit, KeyboardInterrupt) as error:
        if type(error).__name__ == "BdbQuit":
            return "You left the debugger."
        limit_memory(None)
        report = traceback.TracebackException.from_exception(error)
        own = [
            frame for frame in report.stack if answer.path.parent in Path(frame.filename).parents
        ]
        report.stack = traceback.StackSummary.from_list(own)
        return "".join(report.format()).rstrip()


def replay_test(answer: Answer, test: str) -> None:
    """Run one of the kata's tests on the answer, for a failure that no single call shows."""
    import pytest

    from bpekata.grading.suite import arguments, fixture_plugin

    spy = Spy(answer.load(), answer.kata.reference(), Guard())
    pytest.main(["-q", "--tb=short", *arguments(answer.kata, test)], plugins=[fixture_plugin(spy)])
