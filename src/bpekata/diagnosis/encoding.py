"""Probes for numbering, encoding and decoding.

Errors are judged against what the answer itself gives for good input, so that a mistake in one
place neither hides nor fakes a mistake in another.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from bpekata.checks.outcomes import LOOKUP_FAILED, VALUE_ERROR, Raised, outcome
from bpekata.checks.spy import Spy
from bpekata.checks.texts import short_texts
from bpekata.course.mistakes import mistakes
from bpekata.diagnosis import inputs
from bpekata.diagnosis.probe_set import Names, ProbeSet, Theory, always_raises, behaves_like
from bpekata.diagnosis.wrong_steps import Encoder, encoders
from bpekata.oracle import encoding
from bpekata.oracle.rules import HOUSE, Rules
from bpekata.oracle.training import Pair
from bpekata.runner.calls import Call

NUMBERINGS: list[tuple[Names, Rules]] = [
    ((), HOUSE),
    (("ids-first-seen",), Rules(ids="first-seen-chars")),
]
_LEAKS = always_raises(LOOKUP_FAILED, "leaks-lookup-error")


def numbering(kata: Spy) -> Iterator[ProbeSet]:
    cases = [(text, list[Pair]()) for text in short_texts(3)]
    cases.append(("cbab", [("b", "a"), ("a", "b")]))
    yield ProbeSet(
        [Call.of("build_vocab", *each) for each in cases],
        [
            behaves_like(partial(encoding.build_vocab, rules=rules), *names)
            for names, rules in NUMBERINGS
        ],
    )


def encoding_function(kata: Spy) -> Iterator[ProbeSet]:
    def call(text: str, merges: list[Pair]) -> Call:
        return Call.of("encode", text, merges, encoding.build_vocab("abc", merges))

    def fits(encoder: Encoder, args: list[Any], result: object) -> bool:
        text, merges, vocab = args
        return spells(encoder(text, merges), vocab, result)

    lists = [[("b", "c"), ("a", "b"), ("ab", "c")], [("a", "a")], *inputs.random_merges(30)]
    calls = [call(text, merges) for merges in lists for text in inputs.texts_for("abc", merges, 12)]
    yield ProbeSet(calls, [Theory(names, partial(fits, each)) for names, each in encoders()])
    yield from unseen(kata, lambda text: Call.of("encode", text, [], {"a": 0, "b": 1}))


def decoding_function(kata: Spy) -> Iterator[ProbeSet]:
    vocab = {"a": 0, "b": 1, "ab": 2}
    good = [[], [0], [2], [1, 0], [2, 2, 1, 0]]
    yield ProbeSet([Call.of("decode", ids, vocab) for ids in good], [behaves_like(encoding.decode)])
    yield from unknown(kata, lambda ids: Call.of("decode", ids, {"a": 0, "b": 1}))


def matching(kata: Spy) -> Iterator[ProbeSet]:
    def like(name: str) -> Theory:
        [encode] = mistakes()[name].wrong["encode"]
        return behaves_like(partial(encode, unknown_id=-1, joins_runs=False), name)

    vocab = {token: i for i, token in enumerate(["a", "b", "ab", "abba", "bab", "ca"])}
    yield ProbeSet(
        [Call.of("encode", text, vocab) for text in short_texts(5)],
        [behaves_like(kata.reference.encode), like("match-shortest"), like("match-stops-at-gap")],
    )


def spells(tokens: Sequence[str], vocab: dict[str, int], result: object) -> bool:
    """Say whether `result` is what looking these tokens up would give."""
    if all(token in vocab for token in tokens):
        return result == [vocab[token] for token in tokens]
    return isinstance(result, Raised) or result == [vocab[t] for t in tokens if t in vocab]


def unseen(kata: Spy, encode: Callable[[str], Call]) -> Iterator[ProbeSet]:
    """Yield the probes for unseen characters, where `encode` knows just a and b."""
    texts = ["z", "az", "azb", "zba", "zbza"]
    dropped = _treats_as(kata, encode, texts, lambda text: text.replace("z", ""), "unseen-dropped")
    if not isinstance(outcome(kata.run, encode("ab")), Raised):
        yield ProbeSet(
            [encode(text) for text in texts], [always_raises(VALUE_ERROR), _LEAKS, dropped]
        )


def unknown(kata: Spy, decode: Callable[[list[int]], Call]) -> Iterator[ProbeSet]:
    """Yield the probes for unknown ids, high and negative, where `decode` knows just 0 and 1."""
    if isinstance(outcome(kata.run, decode([0, 1])), Raised):
        return
    for lists in ([[9], [0, 9], [1, 5, 0]], [[-1], [-2], [0, -1], [1, -2, 1]]):
        dropped = _treats_as(
            kata, decode, lists, lambda ids: [i for i in ids if i in (0, 1)], "unknown-id-dropped"
        )
        wraps = _treats_as(
            kata, decode, lists, lambda ids: [i + 2 * (i < 0) for i in ids], "negative-id-wraps"
        )
        theories = [always_raises(VALUE_ERROR), _LEAKS, dropped] + [wraps] * (lists[0][0] < 0)
        yield ProbeSet([decode(ids) for ids in lists], theories)


def _treats_as(
    kata: Spy, call: Callable[[Any], Call], bad: list[Any], mend: Callable[[Any], Any], name: str
) -> Theory:
    """Return the theory that the answer turns each bad input into `mend(input)`."""
    pairs = [(call(each).args, outcome(kata.run, call(mend(each)))) for each in bad]
    return Theory((name,), lambda args, result: (args, result) in pairs)
