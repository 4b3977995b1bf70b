"""Grade a file of tests: they must pass on right tokenizers, and catch every wrong one."""

import random
import traceback
import unittest
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from types import ModuleType
from typing import Any

import pytest
from hypothesis import is_hypothesis_test
from hypothesis.errors import HypothesisException

from bpekata.checks.spy import Spy
from bpekata.diagnosis.right_tokenizers import right_classes
from bpekata.diagnosis.wrong_tokenizers import NotInInterface, mistake_names, tokenizer_class
from bpekata.grading.finding_tests import collect
from bpekata.runner.failure import Failed, Failure

SECONDS = 10  # for one test on one tokenizer
_SKIPS = (pytest.skip.Exception, pytest.xfail.Exception, unittest.SkipTest)


class WrittenTests:
    """The tests in an answer. Each method raises `Failed` if they fall short."""

    def __init__(self, kata: Spy) -> None:
        self._kata = kata
        with kata.unchecked("") as module:
            self._module: ModuleType = module
        self._names = list(self._tests(object))

    def require_some(self) -> None:
        if not self._names:
            advice = "A test is a function such as `def test_ties(Tokenizer):`."
            raise Failed(Failure("missing", "the file has no tests.", advice=advice))

    def require_none_marked_to_skip(self) -> None:
        for name in self._names:
            owner, _, method = name.partition(".")
            test = getattr(self._module, owner)
            marked = [self._module, test, getattr(test, method, None)]
            if any(_is_skipping(mark) for each in marked for mark in _marks(each)):
                raise Failed(_skipped(name, "a mark that skips it, or expects it to fail"))

    def require_to_pass_on_right_tokenizers(self) -> None:
        for description, tokenizer in right_classes().items():
            for name in self._names:
                if error := self._error(name, tokenizer):
                    raise Failed(self._rejects_right(name, description, error))

    def require_to_catch_every_mistake(self) -> None:
        # Hypothesis's tests go last, since each tries many inputs.
        names = sorted(self._names, key=lambda n: is_hypothesis_test(vars(self._module).get(n)))
        with _without_shrinking(self._module):
            missed = [
                mistake
                for mistake in mistake_names()
                if not any(self._error(name, tokenizer_class(mistake)) for name in names)
            ]
        if missed:
            total, verb = len(mistake_names()), "gets" if len(missed) == 1 else "get"
            failure = Failure(
                "wrong-answer",
                f"{len(missed)} of the {total} mistakes {verb} past your tests.",
                call=f"Your tests were run on {total} wrong tokenizers, one for each mistake.",
                expected=f"{total} caught",
                actual=f"{total - len(missed)} caught",
                advice="Your tests pass on the right tokenizers. `hint` names a mistake to catch.",
                missed=missed,
            )
            raise Failed(failure)

    def _tests(self, tokenizer: type) -> dict[str, Callable[[], object]]:
        return dict(collect({**vars(self._module), "Tokenizer": tokenizer}, default=tokenizer))

    def _error(self, name: str, tokenizer: type) -> BaseException | None:
        """Run one test, and return what it raised."""
        test = self._tests(tokenizer)[name]
        random.seed(0)  # The same file always gets the same verdict.
        with self._kata.unchecked(f"{name}(Tokenizer)", SECONDS):
            try:
                test()
            except _SKIPS as error:
                raise Failed(_skipped(name, f"it was skipped: {error}")) from None
            except MemoryError:
                raise  # The guard reports it.
            except (Exception, pytest.fail.Exception, _FirstFailure) as error:
                return error
        return None

    def _rejects_right(self, name: str, description: str, error: BaseException) -> Failure:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [n for frame, n in frames if frame.f_code.co_filename == self._module.__file__]
        kind = "AttributeError" if isinstance(error, NotInInterface) else type(error).__name__
        said = [f"{kind}: {error}".removesuffix(": "), *getattr(error, "__notes__", [])]
        advice = "Work out the expected value by hand, from the rules in kata 7's docstrings."
        if description:
            advice = (
                f"It passes on one right tokenizer, but not on one {description}. "
                "Rely only on what kata 7's docstrings state."
            )
        return Failure(
            "wrong-answer",
            f"`{name}` rejects a right tokenizer.",
            call=f"{name}(Tokenizer)",
            expected="no error",
            actual="\n".join(said),
            line=lines[-1] if lines else None,
            advice=advice,
        )


class _FirstFailure(BaseException):
    """This is not an Exception, so Hypothesis lets it through instead of shrinking the input."""


@contextmanager
def _without_shrinking(module: ModuleType) -> Iterator[None]:
    """End each Hypothesis test at its first failure. Shrinking could use up its time."""
    tests = (each for each in vars(module).values() if is_hypothesis_test(each))
    originals = [(test.hypothesis, test.hypothesis.inner_test) for test in tests]
    for handle, original in originals:
        handle.inner_test = _ending_at_once(original)
    try:
        yield
    finally:
        for handle, original in originals:
            handle.inner_test = original


def _ending_at_once(test: Callable[..., object]) -> Callable[..., object]:
    @wraps(test)
    def run(*args: object, **kwargs: object) -> object:
        try:
            return test(*args, **kwargs)
        except (HypothesisException, MemoryError, *_SKIPS):
            raise  # Hypothesis's `assume` works by raising a HypothesisException.
        except (Exception, pytest.fail.Exception) as error:
            raise _FirstFailure from error

    return run


def _marks(owner: object) -> Iterator[Any]:
    marks = getattr(owner, "pytestmark", [])
    for mark in marks if isinstance(marks, list) else [marks]:
        yield getattr(mark, "mark", mark)


def _is_skipping(mark: pytest.Mark) -> bool:
    conditions = mark.args or [mark.kwargs.get("condition", True)]
    return mark.name == "skip" or (mark.name in ("skipif", "xfail") and any(conditions))


def _skipped(name: str, how: str) -> Failure:
    message = f"`{name}` does not run to its end, and a skipped test proves nothing."
    call = f"{name}(Tokenizer)"
    return Failure("wrong-answer", message, call=call, expected="a test that passes", actual=how)
