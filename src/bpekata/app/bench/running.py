"""Start the bench: choose its text, and the trainers that take part."""

from pathlib import Path

from bpekata.app.bench.results import Results
from bpekata.app.bench.schedule import Listener, compare
from bpekata.app.bench.trainers import trainers
from bpekata.app.session import Session
from bpekata.checks.prose import random_words
from bpekata.errors import InputError
from bpekata.files import read_text

MAX_SECONDS = 150
_BUILT_IN_CHARS = 4_096_000
_MAX_FILE_CHARS = 8_192_000  # characters; no trainer gets further in the time that it has
_MIN_TEXT_CHARS = 100


def bench(
    session: Session,
    file: Path | None,
    seconds: float | None,
    on_measurement: Listener = lambda _: None,
) -> Results:
    """Measure every trainer on a file, or on random English words, for about `seconds` in all.

    Without `seconds` it takes the usual time, and goes on for as long as a fit is weak.
    """
    text = read_text(file, _MAX_FILE_CHARS) if file else random_words(_BUILT_IN_CHARS)
    if len(text) < _MIN_TEXT_CHARS:
        cause = f"{len(text)} characters are too few to time"
        raise InputError(f"{cause}: give {_MIN_TEXT_CHARS} or more")
    competitors, left_out = trainers(session)
    return compare(session, text, competitors, seconds, on_measurement, left_out)
