"""The aspects of a whole tokenizer. Its encoding is judged by its own merges, right or wrong."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import product
from typing import Any

from bpekata.diagnosis import probes
from bpekata.diagnosis.aspect import Aspect, Suspect
from bpekata.diagnosis.encoding import NUMBERINGS, spells, unknown, unseen
from bpekata.diagnosis.shrink import is_well_formed
from bpekata.diagnosis.training import training_by
from bpekata.diagnosis.wrong_encoders import Encoder, encoders
from bpekata.grading.calls import Call, Raised, Step, outcome
from bpekata.grading.spy import Spy
from bpekata.oracle import encoding
from bpekata.oracle.rules import Rules

MERGES = Step("merges", None, "t")
_TRAININGS = ["ba", "aaa", "abab", "bcbcabab", "babaaba", "aaabaab", "abababbbb", "cbcbcbacacb"]


def trained(text: str, threshold: int, *then: Step, subject: str = "t") -> Call:
    """Return the call that makes a tokenizer, trains it, and goes on with some steps."""
    return Call([Step("Tokenizer", (), subject), Step("train", (text, threshold), subject), *then])


def encode(text: str) -> Step:
    return Step("encode", (text,), "t")


def decode(ids: list[int]) -> Step:
    return Step("decode", (ids,), "t")


def whole_tokenizer(kata: Spy) -> Iterator[Aspect]:
    yield _sharing(kata)
    yield from training_by(lambda text, threshold: trained(text, threshold, MERGES), kata)
    yield _retraining(kata)
    yield from _encoding_and_decoding(kata)
    yield from unseen(kata, lambda text: trained("ab", 2, encode(text)))
    yield from unknown(kata, lambda ids: trained("ab", 2, decode(ids)))


def _sharing(kata: Spy) -> Aspect:
    """A tokenizer should give the same whether or not another has been trained since."""
    queries = [MERGES, encode("abab"), decode([0, 1]), encode("c")]
    alone = [outcome(trained("ababab", 2, query).run, kata) for query in queries]
    calls = [trained("ababab", 2, *trained("cdcdcd", 2, subject="u"), query) for query in queries]
    return _independent(calls, alone, "instances-share-state", spoils_the_rest=True)


def _retraining(kata: Spy) -> Aspect:
    """A tokenizer that is trained again should give the same as a new one."""
    queries = [MERGES, encode("cdcd"), decode([0, 1]), encode("a"), encode("cd"), decode([4])]
    # What an earlier query has cached is state too.
    pasts = [trained("abababxy", 2), trained("bcd", 2, encode("cd")), trained("ab", 2, decode([0]))]
    pasts = [past for past in pasts if not isinstance(outcome(past.run, kata), Raised)]
    cases = list(product(pasts, ["cdcdcd", ""], queries))
    calls = [Call([*past, Step("train", (text, 2), "t"), query]) for past, text, query in cases]
    fresh = [outcome(trained(text, 2, query).run, kata) for _, text, query in cases]
    return _independent(calls, fresh, "retrain-keeps-state")


def _independent(
    calls: list[Call], expected: list[Any], name: str, spoils_the_rest: bool = False
) -> Aspect:
    known = [(call.args, result) for call, result in zip(calls, expected, strict=True)]
    # Where even the simple call crashes, there is nothing to compare with.
    broken = not expected or isinstance(expected[0], Raised)
    right = Suspect(
        (), lambda args, result: broken or (args, result) in known or _unwritten(result)
    )
    return Aspect(calls, [right, Suspect((name,), lambda *_: True)], (), spoils_the_rest)


def _unwritten(result: object) -> bool:
    return isinstance(result, Raised) and result.sort in ("NotImplementedError", "missing")


def _encoding_and_decoding(kata: Spy) -> Iterator[Aspect]:
    @cache
    def learned(text: str, threshold: int) -> Any:
        merges = outcome(trained(text, threshold, MERGES).run, kata)
        return None if isinstance(merges, Raised) or not is_well_formed(merges) else merges

    def encodes(rules: Rules, encoder: Encoder, args: list[Any], result: object) -> bool:
        corpus, threshold, text = args
        merges = learned(corpus, threshold) or []
        return spells(encoder(text, merges), encoding.build_vocab(corpus, merges, rules), result)

    def decodes(rules: Rules, args: list[Any], result: object) -> bool:
        corpus, threshold, ids = args
        vocab = encoding.build_vocab(corpus, learned(corpus, threshold) or [], rules)
        return bool(result == outcome(encoding.decode, ids, vocab))

    corpora = [*_TRAININGS, *probes.random_texts(14, 40, seed=2)]
    models = {corpus: merges for corpus in corpora if (merges := learned(corpus, 2)) is not None}
    yield Aspect(
        [
            trained(corpus, 2, encode(text))
            for corpus, merges in models.items()
            for text in probes.texts_for("".join(sorted(set(corpus))), merges, 12)
        ],
        [
            Suspect((*names, *numbered), partial(encodes, rules, encoder))
            for (names, encoder), (numbered, rules) in product(encoders(), NUMBERINGS)
        ],
    )
    yield Aspect(
        [
            trained(corpus, 2, decode(list(range(len(set(corpus)) + len(merges)))))
            for corpus, merges in models.items()
        ],
        [Suspect(names, partial(decodes, rules)) for names, rules in NUMBERINGS],
    )
