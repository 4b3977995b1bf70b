"""Stop sequences, written literally, and ways to get them wrong.

A candidate's tests are run on the wrong versions, so these are as lazy as the right one.
"""

import codecs
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from bpekata.solutions import k25_stop_sequences as reference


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


def until_stop(mistake: str, pieces: Iterable[str], stops: Sequence[str]) -> Iterator[str]:
    if "" in stops and mistake != "empty-stop-accepted":
        raise ValueError("a stop cannot be empty")
    stops, source = [stop for stop in stops if stop], iter(pieces)
    text, sent = "", 0
    for piece in source:
        searched_from = len(text) if mistake == "stop-within-piece" else 0
        text += piece
        if spans := [
            (i, i + len(stop)) for stop in stops if (i := text.find(stop, searched_from)) >= 0
        ]:
            yield text[sent : _cut(mistake, spans)]
            if mistake == "reads-past-stop":
                next(source, None)
            return
        safe = len(safe_part(text, stops))
        if mistake in ("stop-leaks", "stop-within-piece"):
            safe = len(text)
        if mistake == "stop-holds-too-much":
            safe = max(len(text) - max(map(len, stops), default=1) + 1, 0)
        yield text[sent:safe]
        sent = safe
    if mistake != "stop-tail-lost":
        yield text[sent:]


def _cut(mistake: str, spans: list[tuple[int, int]]) -> int:
    """Return where the text ends, given the start and the end of each stop in it."""
    start, end = min(spans, key=lambda span: span[::-1])
    cuts = {
        "stop-first-listed": spans[0][0],
        "stop-earliest-start": min(spans)[0],
        "stop-tie-shortest": max(i for i, other_end in spans if other_end == end),
        "stop-included": end,
    }
    return cuts.get(mistake, start)


def first_listed_by_character(pieces: Iterable[str], stops: Sequence[str]) -> Iterator[str]:
    return until_stop("stop-first-listed", "".join(pieces), stops)


def decode_until_stop(
    mistake: str, ids: Iterable[int], vocab: Mapping[int, bytes], stops: Sequence[str]
) -> Iterator[str]:
    errors = "strict" if mistake == "broken-utf8-raises" else "replace"
    decoder = codecs.getincrementaldecoder("utf-8")(errors)

    def pieces() -> Iterator[str]:
        for token_id in ids:
            yield decoder.decode(vocab[token_id], final=mistake == "decode-token-by-token")
        yield decoder.decode(b"", final=mistake != "stream-drops-tail")

    yield from reference.until_stop(pieces(), stops)
