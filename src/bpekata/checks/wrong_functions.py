"""For each mistake of the rounds that ask for functions, a function that makes only that mistake.

A candidate's tests are run on these. So they are as lazy as the right ones, and differ from them in
nothing else that a test could see.
"""

import codecs
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any

from bpekata.checks import wrong_matching, wrong_passes, wrong_stopping
from bpekata.checks.wrong_matching import Vocab
from bpekata.solutions.k23_unknown_runs import encode_stream
from bpekata.solutions.k24_given_slow import estimate_count
from bpekata.solutions.k25_stop_sequences import until_stop

KNOWN_MISTAKES = {
    known.function: known
    for known in [
        wrong_matching.ENCODE,
        wrong_matching.ENCODE_STREAM,
        wrong_matching.FEWEST_TOKENS,
        wrong_passes.TOKENIZE,
        wrong_stopping.UNTIL_STOP,
    ]
}


def wrong_function(function: str, mistake: str) -> Callable[..., Any]:
    """Return a version of a function that makes a named mistake.

    >>> "".join(wrong_function("until_stop", "stop-leaks")(["xa", "by"], ["ab"]))
    'xa'
    """
    if function in _BY_NAME:
        return partial(_BY_NAME[function], mistake)
    return next(wrong for name, wrong in KNOWN_MISTAKES[function].versions if name == mistake)


def _encode_stream(
    mistake: str, pieces: Iterable[str], vocab: Vocab, unknown_id: int
) -> Iterator[int]:
    if mistake == "pieces-encoded-alone":
        return (each for piece in pieces for each in encode_stream([piece], vocab, unknown_id))
    if mistake == "held-text-lost":
        return (first for first, _ in pairwise(encode_stream(pieces, vocab, unknown_id)))
    return iter(list(encode_stream(pieces, vocab, unknown_id)))


def _estimate_count(
    mistake: str, data: bytes, count_tokens: Callable[[bytes], int], budget: int, rng: Random
) -> float:
    if len(data) <= budget and mistake == "estimate-not-exact":
        middle = len(data) // 2
        return count_tokens(data[:middle]) + count_tokens(data[middle:])
    if len(data) > budget and mistake == "sample-one-region":
        return count_tokens(data[:budget]) * len(data) / budget
    if len(data) > budget and mistake == "sample-windows-tiny":
        starts = [rng.randrange(len(data) - 2) for _ in range(budget // 3)]
        return sum(count_tokens(data[i : i + 3]) for i in starts) * len(data) / (3 * len(starts))
    spent = 2 * budget if mistake == "over-budget" else budget
    return float(estimate_count(data, count_tokens, spent, rng))


def _until_stop(mistake: str, pieces: Iterable[str], stops: Sequence[str]) -> Iterator[str]:
    if "" in stops and mistake != "empty-stop-accepted":
        raise ValueError("a stop cannot be empty")
    stops, source = [stop for stop in stops if stop], iter(pieces)
    read: list[str] = []
    sent = 0
    for piece in source:
        read.append(piece)
        text = "".join(read)
        if any(stop in (piece if mistake == "stop-within-piece" else text) for stop in stops):
            yield wrong_stopping.with_mistake(read, stops, mistake)[sent:]
            if mistake == "reads-past-stop":
                next(source, None)
            return
        safe = len(wrong_stopping.safe_part(text, stops))
        if mistake in ("stop-leaks", "stop-within-piece"):
            safe = len(text)
        if mistake == "stop-holds-too-much":
            safe = max(len(text) - max(map(len, stops), default=1) + 1, 0)
        yield text[sent:safe]
        sent = safe
    if mistake != "stop-tail-lost":
        yield "".join(read)[sent:]


def _decode_until_stop(
    mistake: str, ids: Iterable[int], vocab: Mapping[int, bytes], stops: Sequence[str]
) -> Iterator[str]:
    errors = "strict" if mistake == "broken-utf8-raises" else "replace"
    decoder = codecs.getincrementaldecoder("utf-8")(errors)

    def pieces() -> Iterator[str]:
        for token_id in ids:
            yield decoder.decode(vocab[token_id], final=mistake == "decode-token-by-token")
        yield decoder.decode(b"", final=mistake != "stream-drops-tail")

    yield from until_stop(pieces(), stops)


_BY_NAME: dict[str, Callable[..., Any]] = {
    "encode_stream": _encode_stream,
    "estimate_count": _estimate_count,
    "until_stop": _until_stop,
    "decode_until_stop": _decode_until_stop,
}
