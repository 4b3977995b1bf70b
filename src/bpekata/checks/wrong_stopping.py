"""Stop sequences, written literally, with the mistakes that have names."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from bpekata.checks.known_mistakes import KnownMistakes


def before_stop(text: str, stops: Sequence[str]) -> str:
    """Return the right result for a whole text."""
    for end in range(len(text) + 1):
        if lengths := [len(stop) for stop in stops if text.endswith(stop, 0, end)]:
            return text[: end - max(lengths)]
    return text


def safe_part(text: str, stops: Sequence[str]) -> str:
    """Return a text that has no stop, without its longest ending that could begin one."""
    starts = (i for i in range(len(text)) if any(stop.startswith(text[i:]) for stop in stops))
    return text[: next(starts, len(text))]


def joined(pieces: Iterator[str]) -> str:
    """Join what an answer yields. One that never ends is cut off."""
    return "".join(islice(pieces, 100_000))


def with_mistake(pieces: Sequence[str], stops: Sequence[str], mistake: str) -> str:
    """Return the joined result that one named mistake gives."""
    text = ""
    for piece in pieces:
        earlier, text = text, text + piece
        first = len(earlier) if mistake == "stop-within-piece" else 0
        spans = [(i, i + len(stop)) for stop in stops if (i := text.find(stop, first)) >= 0]
        if not spans:
            continue
        start, end = min(spans, key=lambda span: span[::-1])
        cuts = {
            "stop-leaks": max(start, len(earlier)),
            "stop-first-listed": spans[0][0],
            "stop-earliest-start": min(spans)[0],
            "stop-tie-shortest": max(i for i, other_end in spans if other_end == end),
            "stop-included": end,
        }
        return text[: cuts.get(mistake, start)]
    return safe_part(text, stops) if mistake == "stop-tail-lost" else text


def _first_listed_by_character(pieces: Sequence[str], stops: Sequence[str]) -> str:
    return with_mistake("".join(pieces), stops, "stop-first-listed")


_NAMES = [
    "stop-leaks",
    "stop-within-piece",
    "stop-first-listed",
    "stop-earliest-start",
    "stop-tie-shortest",
    "stop-included",
    "stop-tail-lost",
]
UNTIL_STOP = KnownMistakes(
    "until_stop",
    [
        (["xa", "by"], ["ab"]),
        (["xaby"], ["ab"]),
        (["xa"], ["ab"]),
        (["xabcd"], ["abcd", "bc"]),
        (["xabcd"], ["bc", "abcd"]),
        (["xabc"], ["c", "a"]),
        (["xabc"], ["bc", "abc"]),
        (["xabc"], ["abc", "bc"]),
    ],
    [
        *((name, partial(with_mistake, mistake=name)) for name in _NAMES),
        ("stop-first-listed", _first_listed_by_character),
    ],
    joined,
)
