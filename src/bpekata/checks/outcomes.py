"""What a call gave, whether it returned or raised, as a value that can be compared."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from bpekata.errors import GraderError
from bpekata.runner.failure import Failed


@dataclass(frozen=True)
class Raised:
    """The outcome of a call that raised. Two are equal if their kinds are."""

    kind: str
    error: Exception | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        return self.kind


VALUE_ERROR = Raised("ValueError")
TOO_DEEP = Raised("RecursionError")
LOOKUP_FAILED = Raised("LookupError")
EMPTY_MIN_OR_MAX = Raised("min or max of nothing")  # a ValueError that nobody raised on purpose


def outcome(function: Callable[..., object], *args: object) -> Any:
    """Return what the function returns, or a `Raised`."""
    try:
        return function(*args)
    except GraderError:
        raise
    except Failed as error:
        return Raised(error.failure.kind, error)
    except Exception as error:
        return Raised(_kind_of(error), error)


def _kind_of(error: Exception) -> str:
    if isinstance(error.__context__, RecursionError):  # The answer turned it into another.
        return TOO_DEEP.kind
    if isinstance(error, ValueError):
        is_accident = re.match(r"(min|max)\(\).* empty", str(error))
        return (EMPTY_MIN_OR_MAX if is_accident else VALUE_ERROR).kind
    return LOOKUP_FAILED.kind if isinstance(error, LookupError) else type(error).__name__


def show_outcome(result: object) -> str:
    return result.kind if isinstance(result, Raised) else repr(result)
