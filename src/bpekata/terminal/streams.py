"""Keep what a learner's code prints out of a command's results."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TextIO

from bpekata.outputs import STDOUT


@contextmanager
def private_stdout() -> Iterator[TextIO]:
    """Yield a stream for the results, and send all else that is printed to stderr."""
    original = sys.stdout
    if sys.__stdout__ is not sys.stdout:  # The results do not go to the file descriptor.
        with redirect_stdout(sys.stderr):
            yield original
        return

    original.flush()
    with os.fdopen(os.dup(STDOUT), "w", encoding=original.encoding, errors=original.errors) as copy:
        # C code and child processes write to the descriptor. It is never put back, because C's
        # buffers, threads and `atexit` functions can still print after the command has ended.
        os.dup2(sys.stderr.fileno(), STDOUT)
        with redirect_stdout(sys.stderr):
            yield copy
