"""Simulate a system whose default encoding is not UTF-8, as on Windows."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

_open = open


@contextmanager
def default_encoding(name: str) -> Iterator[None]:
    """Make `open` and pathlib use this encoding wherever none is given."""

    def opened(
        file: Any,
        mode: str = "r",
        buffering: int = -1,
        encoding: Any = None,
        *args: Any,
        **kwargs: Any,
    ) -> Any:
        return _open(
            file, mode, buffering, encoding if "b" in mode else encoding or name, *args, **kwargs
        )

    with (
        patch("builtins.open", opened),
        patch("io.open", opened),
        patch("io.text_encoding", lambda encoding, *_: encoding or name),
    ):
        yield
