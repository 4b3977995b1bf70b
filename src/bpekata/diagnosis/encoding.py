"""The aspects of numbering, encoding and decoding.

Errors are judged against what the answer itself gives for good input, so that a mistake in one
place neither hides nor fakes a mistake in another.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import Any

from bpekata.checks.texts import short_texts
from bpekata.diagnosis import probes
from bpekata.diagnosis.aspect import Aspect, Names, Suspect, always, like
from bpekata.diagnosis.wrong_encoders import Encoder, encoders
from bpekata.grading.calls import LOOKUP_FAILED, REFUSED, Call, Raised, outcome
from bpekata.grading.spy import Spy
from bpekata.oracle import encoding
from bpekata.oracle.rules import HOUSE, Rules
from bpekata.oracle.training import Pair

NUMBERINGS: list[tuple[Names, Rules]] = [
    ((), HOUSE),
    (("ids-first-seen",), Rules(ids="first-seen-chars")),
]
_LEAKS = always(LOOKUP_FAILED, "leaks-lookup-error")


def numbering(kata: Spy) -> Iterator[Aspect]:
    inputs = [(text, list[Pair]()) for text in short_texts(3)] + [
        ("cbab", [("b", "a"), ("a", "b")])
    ]
    yield Aspect(
        [Call.of("build_vocab", *each) for each in inputs],
        [like(partial(encoding.build_vocab, rules=rules), *names) for names, rules in NUMBERINGS],
    )


def encoding_function(kata: Spy) -> Iterator[Aspect]:
    def call(text: str, merges: list[Pair]) -> Call:
        return Call.of("encode", text, merges, encoding.build_vocab("abc", merges))

    def explains(encoder: Encoder, args: list[Any], result: object) -> bool:
        text, merges, vocab = args
        return spells(encoder(text, merges), vocab, result)

    lists = [[("b", "c"), ("a", "b"), ("ab", "c")], [("a", "a")], *probes.random_merges(30)]
    calls = [call(text, merges) for merges in lists for text in probes.texts_for("abc", merges, 12)]
    yield Aspect(calls, [Suspect(names, partial(explains, each)) for names, each in encoders()])
    yield from unseen(kata, lambda text: Call.of("encode", text, [], {"a": 0, "b": 1}))


def decoding_function(kata: Spy) -> Iterator[Aspect]:
    vocab = {"a": 0, "b": 1, "ab": 2}
    good = [[], [0], [2], [1, 0], [2, 2, 1, 0]]
    yield Aspect([Call.of("decode", ids, vocab) for ids in good], [like(encoding.decode)])
    yield from unknown(kata, lambda ids: Call.of("decode", ids, {"a": 0, "b": 1}))


def matching(kata: Spy) -> Iterator[Aspect]:
    def match(pick: Callable[[str, list[str]], str], text: str, vocab: dict[str, int]) -> list[int]:
        ids = []
        while text:
            token = pick(text, sorted(vocab, key=len))
            ids.append(vocab.get(token, -1))
            text = text[len(token) or 1 :]
        return ids

    def fitting(text: str, tokens: list[str]) -> list[str]:
        return [token for token in tokens if text.startswith(token)] or [""]

    def unbroken(text: str, tokens: list[str]) -> str:
        sizes = takewhile(lambda size: text[:size] in tokens, range(1, len(text) + 1))
        return text[: max(sizes, default=0)]

    vocab = {token: i for i, token in enumerate(["a", "b", "ab", "abba", "bab", "ca"])}
    yield Aspect(
        [Call.of("encode", text, vocab) for text in short_texts(5)],
        [
            like(partial(match, lambda *args: fitting(*args)[-1])),
            like(partial(match, lambda *args: fitting(*args)[0]), "match-shortest"),
            like(partial(match, unbroken), "match-stops-at-gap"),
        ],
    )


def spells(tokens: Sequence[str], vocab: dict[str, int], result: object) -> bool:
    """Say whether `result` is what looking these tokens up would give."""
    if all(token in vocab for token in tokens):
        return result == [vocab[token] for token in tokens]
    return isinstance(result, Raised) or result == [vocab[t] for t in tokens if t in vocab]


def unseen(kata: Spy, encode: Callable[[str], Call]) -> Iterator[Aspect]:
    """Yield the aspect of unseen characters, where `encode` knows just a and b."""
    texts = ["z", "az", "azb", "zba", "zbza"]
    dropped = _as_if(kata, encode, texts, lambda text: text.replace("z", ""), "unseen-dropped")
    if not isinstance(outcome(encode("ab").run, kata), Raised):
        yield Aspect([encode(text) for text in texts], [always(REFUSED), _LEAKS, dropped])


def unknown(kata: Spy, decode: Callable[[list[int]], Call]) -> Iterator[Aspect]:
    """Yield the aspects of unknown ids, high and negative, where `decode` knows just 0 and 1."""
    if isinstance(outcome(decode([0, 1]).run, kata), Raised):
        return
    for lists in ([[9], [0, 9], [1, 5, 0]], [[-1], [-2], [0, -1], [1, -2, 1]]):
        dropped = _as_if(
            kata, decode, lists, lambda ids: [i for i in ids if i in (0, 1)], "unknown-id-dropped"
        )
        wraps = _as_if(
            kata, decode, lists, lambda ids: [i + 2 * (i < 0) for i in ids], "negative-id-wraps"
        )
        suspects = [always(REFUSED), _LEAKS, dropped] + [wraps] * (lists[0][0] < 0)
        yield Aspect([decode(ids) for ids in lists], suspects)


def _as_if(
    kata: Spy, call: Callable[[Any], Call], inputs: list[Any], mend: Callable[[Any], Any], name: str
) -> Suspect:
    """Return the suspect that treats each bad input as the answer treats its mended form."""
    pairs = [(call(each).args, outcome(call(mend(each)).run, kata)) for each in inputs]
    return Suspect((name,), lambda args, result: (args, result) in pairs)
