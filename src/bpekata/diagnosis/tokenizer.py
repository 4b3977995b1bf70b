"""Probes for a whole tokenizer. Its encoding is judged against its own merges, right or wrong."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import product
from typing import Any

from bpekata.checks.outcomes import Raised, outcome
from bpekata.checks.spy import Spy
from bpekata.diagnosis import inputs
from bpekata.diagnosis.encoding import NUMBERINGS, spells, unknown, unseen
from bpekata.diagnosis.probe_set import ProbeSet, Theory
from bpekata.diagnosis.shrink import is_well_formed
from bpekata.diagnosis.training import training_by
from bpekata.diagnosis.wrong_steps import Encoder, encoders
from bpekata.oracle import encoding
from bpekata.oracle.rules import Rules
from bpekata.runner.calls import Call, Step, Variable

TOKENIZER = Variable("t")
READ_MERGES = Step("merges", None, TOKENIZER)
_TRAININGS = ["ba", "aaa", "abab", "bcbcabab", "babaaba", "aaabaab", "abababbbb", "cbcbcbacacb"]


def trained(text: str, threshold: int, *then: Step, name: str = "t") -> Call:
    """Return the call that makes a tokenizer, trains it, and goes on with some steps."""
    train = Step("train", (text, threshold), Variable(name))
    return Call([Step("Tokenizer", target=name), train, *then])


def encode(text: str) -> Step:
    return Step("encode", (text,), TOKENIZER)


def decode(ids: list[int]) -> Step:
    return Step("decode", (ids,), TOKENIZER)


def whole_tokenizer(kata: Spy) -> Iterator[ProbeSet]:
    yield _sharing(kata)
    yield from training_by(lambda text, threshold: trained(text, threshold, READ_MERGES), kata)
    yield _retraining(kata)
    yield from _encoding_and_decoding(kata)
    yield from unseen(kata, lambda text: trained("ab", 2, encode(text)))
    yield from unknown(kata, lambda ids: trained("ab", 2, decode(ids)))


def _sharing(kata: Spy) -> ProbeSet:
    """A tokenizer should give the same whether or not another has been trained since."""
    queries = [READ_MERGES, encode("abab"), decode([0, 1]), encode("c")]
    alone = [outcome(kata.run, trained("ababab", 2, query)) for query in queries]
    calls = [trained("ababab", 2, *trained("cdcdcd", 2, name="u"), query) for query in queries]
    return _independent(calls, alone, "instances-share-state", invalidates_later_sets=True)


def _retraining(kata: Spy) -> ProbeSet:
    """A tokenizer that is trained again should give the same as a new one."""
    queries = [READ_MERGES, encode("cdcd"), decode([0, 1]), encode("a"), encode("cd"), decode([4])]
    # Some of these end in a call such as encode, which may leave a stale cache behind.
    pasts = [trained("abababxy", 2), trained("bcd", 2, encode("cd")), trained("ab", 2, decode([0]))]
    pasts = [past for past in pasts if not isinstance(outcome(kata.run, past), Raised)]
    cases = list(product(pasts, ["cdcdcd", ""], queries))
    calls = [
        Call([*past, Step("train", (text, 2), TOKENIZER), query]) for past, text, query in cases
    ]
    fresh = [outcome(kata.run, trained(text, 2, query)) for _, text, query in cases]
    return _independent(calls, fresh, "retrain-keeps-state")


def _independent(
    calls: list[Call], expected: list[Any], name: str, invalidates_later_sets: bool = False
) -> ProbeSet:
    known = [(call.args, result) for call, result in zip(calls, expected, strict=True)]
    # If even the simplest call crashes, there is nothing to compare with.
    broken = not expected or isinstance(expected[0], Raised)
    right = Theory((), lambda args, result: broken or (args, result) in known or _unwritten(result))
    return ProbeSet(calls, [right, Theory((name,), lambda *_: True)], (), invalidates_later_sets)


def _unwritten(result: object) -> bool:
    return isinstance(result, Raised) and result.kind in ("NotImplementedError", "missing")


def _encoding_and_decoding(kata: Spy) -> Iterator[ProbeSet]:
    @cache
    def learned(text: str, threshold: int) -> Any:
        merges = outcome(kata.run, trained(text, threshold, READ_MERGES))
        return None if isinstance(merges, Raised) or not is_well_formed(merges) else merges

    def encodes(rules: Rules, encoder: Encoder, args: list[Any], result: object) -> bool:
        corpus, threshold, text = args
        merges = learned(corpus, threshold) or []
        return spells(encoder(text, merges), encoding.build_vocab(corpus, merges, rules), result)

    def decodes(rules: Rules, args: list[Any], result: object) -> bool:
        corpus, threshold, ids = args
        vocab = encoding.build_vocab(corpus, learned(corpus, threshold) or [], rules)
        return bool(result == outcome(encoding.decode, ids, vocab))

    corpora = [*_TRAININGS, *inputs.random_texts(14, 40, seed=2)]
    models = {corpus: merges for corpus in corpora if (merges := learned(corpus, 2)) is not None}
    yield ProbeSet(
        [
            trained(corpus, 2, encode(text))
            for corpus, merges in models.items()
            for text in inputs.texts_for("".join(sorted(set(corpus))), merges, 12)
        ],
        [
            Theory((*names, *numbered), partial(encodes, rules, encoder))
            for (names, encoder), (numbered, rules) in product(encoders(), NUMBERINGS)
        ],
    )
    yield ProbeSet(
        [
            trained(corpus, 2, decode(list(range(len(set(corpus)) + len(merges)))))
            for corpus, merges in models.items()
        ],
        [Theory(names, partial(decodes, rules)) for names, rules in NUMBERINGS],
    )
