"""Probes for katas that train on words or chunks, or that work on bytes."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any

from bpekata.checks.outcomes import VALUE_ERROR, Raised
from bpekata.checks.spy import Spy
from bpekata.diagnosis import inputs
from bpekata.diagnosis.probe_set import Names, ProbeSet, Theory, always_raises, behaves_like
from bpekata.diagnosis.wrong_steps import (
    CHOICES,
    CHOICES_BY_ID,
    COUNT_VARIANTS,
    MERGE_VARIANTS,
    Choose,
    Count,
    Encoder,
    Merge,
    encoders,
)
from bpekata.oracle.training import Pair
from bpekata.runner.calls import Call

# Turns a probe's arguments into the chunks to train on. A chunk that counts twice is there twice.
Cut = Callable[[list[Any]], list[str]]

_NUM_MERGES = 6
_WORDS = "[a-z]+| "  # the split pattern in the probes


def _sentences() -> list[str]:
    words = inputs.random_texts(60, 7)
    return [" ".join(words[i::20] + words[i : i + 1] * (i % 3)) for i in range(20)]


def word_training(kata: Spy) -> Iterator[ProbeSet]:
    def words(args: list[Any], end: str = " ") -> list[str]:
        return [word + end for word in args[0].split()]

    yield _training(
        [Call.of("train", text, _NUM_MERGES) for text in ["a", "b b a", *_sentences()]],
        words,
        {
            "end-of-word-missing": partial(words, end=""),
            "merges-cross-chunks": lambda args: ["".join(words(args))],
        },
    )
    cases = [(w, m) for m in inputs.random_merges(12) for w in inputs.texts_for("abc", m, 2)]
    cases += [("ab", [("b", " ")]), ("a", [])]
    for name in ("segment", "merge_tree"):
        right = behaves_like(getattr(kata.reference, name))
        yield ProbeSet([Call.of(name, *each) for each in cases], [right])


def byte_training(kata: Spy) -> Iterator[ProbeSet]:
    texts = [text for text, threshold in inputs.training_inputs() if threshold == 2]
    yield _training(
        [Call.of("train", text, 256 + _NUM_MERGES) for text in texts], lambda a: a[:1], {}
    )
    cases = product(["é", "éé", "aé€é"], [256, 257, 259])
    yield ProbeSet(
        [Call.of("train", *each) for each in cases], [behaves_like(kata.reference.train)]
    )


def split_training(kata: Spy) -> Iterator[ProbeSet]:
    calls = [Call.of("train", text, 256 + _NUM_MERGES, _WORDS) for text in _sentences()]
    yield _training(calls, lambda args: args[0].split(), {"merges-cross-chunks": lambda a: a[:1]})


def corpus_training(kata: Spy) -> Iterator[ProbeSet]:
    yield _training(
        [
            Call.of("train", dict(Counter(text.encode().split())), _NUM_MERGES)
            for text in _sentences()
        ],
        lambda args: [chunk.decode() for chunk in Counter[bytes](args[0]).elements()],
        {},
    )


def _training(calls: list[Call], cut: Cut, wrong_cuts: dict[str, Cut]) -> ProbeSet:
    cuts: list[tuple[Names, Cut]] = [
        ((), cut),
        (("chunks-not-weighted",), lambda args: list(dict.fromkeys(cut(args)))),
        *(((name,), each) for name, each in wrong_cuts.items()),
    ]
    steps = product(cuts, COUNT_VARIANTS, CHOICES + CHOICES_BY_ID, MERGE_VARIANTS)
    theories = [
        Theory((*a, *b, *c, *d), partial(_could_train, cut, count, choose, merge))
        for (a, cut), (b, count), (c, choose), (d, merge) in steps
    ]
    return ProbeSet(calls, [each for each in theories if len(each.names) < 3])


def _could_train(
    cut: Cut, count: Count, choose: Choose, merge: Merge, args: list[Any], result: Any
) -> bool:
    if isinstance(result, Raised):
        return False
    chunks = [list(chunk) for chunk in cut(args)]
    ids = {chr(byte): byte for byte in range(256)}
    learned = [tuple(map(_as_text, pair)) for pair in result]
    for number in range(_NUM_MERGES):
        if not (counts := sum((Counter(count(tokens)) for tokens in chunks), Counter[Pair]())):
            return len(learned) == number
        pair = choose(counts, ids)
        if learned[number : number + 1] != [pair]:
            return False
        chunks = [merge(tokens, pair) for tokens in chunks]
        for token in ["".join(pair), *(token for tokens in chunks for token in tokens)]:
            ids.setdefault(token, len(ids))
    return len(learned) == _NUM_MERGES


def _as_text(token: str | bytes) -> str:
    return token if isinstance(token, str) else token.decode("latin-1")


def _ids(encoder: Encoder, chunks: Sequence[str], merges: list[tuple[bytes, bytes]]) -> list[int]:
    pairs = [(left.decode(), right.decode()) for left, right in merges]
    vocab = [*map(chr, range(256)), *map("".join, pairs)]
    return [vocab.index(token) for chunk in chunks for token in encoder(chunk, pairs)]


def _encoding(*pattern: str) -> ProbeSet:
    def ids(encoder: Encoder, text: str, merges: list[tuple[bytes, bytes]], *_: str) -> list[int]:
        return _ids(encoder, [text], merges)

    calls = [
        Call.of("encode", text, [(a.encode(), b.encode()) for a, b in merges], *pattern)
        for merges in inputs.random_merges(30)
        for text in inputs.texts_for("abc", merges, 10)
    ]
    return ProbeSet(calls, [behaves_like(partial(ids, each), *names) for names, each in encoders()])


def byte_coding(kata: Spy) -> Iterator[ProbeSet]:
    def decode(errors: str, ids: list[int], _: object) -> str:
        return bytes(ids).decode(errors=errors)

    def one_by_one(errors: str, ids: list[int], _: object) -> str:
        return "".join(decode(errors, [each], _) for each in ids)

    yield _encoding()
    yield ProbeSet(
        [Call.of("decode", ids, []) for ids in ([97], [195, 169], [195], [97, 226, 130, 172, 255])],
        [
            behaves_like(partial(decode, "replace")),
            behaves_like(partial(decode, "strict"), "broken-utf8-raises"),
            behaves_like(partial(one_by_one, "replace"), "decode-token-by-token"),
            behaves_like(
                partial(one_by_one, "strict"), "decode-token-by-token", "broken-utf8-raises"
            ),
        ],
    )
    accepts = Theory(("surrogate-accepted",), lambda _, result: isinstance(result, list))
    yield ProbeSet([Call.of("encode", "\ud83d", [])], [always_raises(VALUE_ERROR), accepts])


def split_encoding(kata: Spy) -> Iterator[ProbeSet]:
    def ids(cut: Callable[[str], list[str]], text: str, merges: list[Any], _: str) -> list[int]:
        return _ids(next(encoders())[1], cut(text), merges)

    yield _encoding(_WORDS)
    merges = [(b"a", b"."), (b"a", b"a")]
    yield ProbeSet(
        [Call.of("encode", text, merges, "a+") for text in [".", "a.", ".aa", "aa.a."]],
        [
            behaves_like(partial(ids, lambda text: text.replace(".", " . ").split())),
            behaves_like(partial(ids, lambda text: text.split(".")), "split-loses-text"),
            behaves_like(partial(ids, lambda text: [text]), "merges-cross-chunks"),
        ],
    )
