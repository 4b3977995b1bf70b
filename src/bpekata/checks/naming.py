"""Give a failure the name of a known mistake."""

from collections.abc import Mapping
from dataclasses import replace

from bpekata.course.mistakes import mistakes
from bpekata.runner.failure import Failure


def named(failure: Failure, shown: str, *others: str) -> Failure:
    """Return the failure, headed by the mistake that its call shows."""
    headed = replace(failure, message=f"{mistakes()[shown].headline}.", main_mistake=shown)
    return with_names(headed, shown, *others)


def with_names(failure: Failure, *names: str) -> Failure:
    """Return the failure, listing further mistakes that other calls have shown."""
    return replace(failure, mistakes=list(dict.fromkeys([*failure.mistakes, *names])))


def matching_mistake(yours: object, wrong_results: Mapping[str, object]) -> str:
    """Return the name of the mistake that gives exactly this result, or "".

    A test uses it as its assertion's message, and the grader reads the name from there.

    >>> matching_mistake([1], {"drops-last-token": [1], "threshold-strict": []})
    'drops-last-token'
    """
    return next((name for name, wrong in wrong_results.items() if wrong == yours), "")
