"""An interviewer's hidden tests. They demand only what the prompt says or a candidate can ask."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, product
from types import SimpleNamespace

from bpekata.checks.prose import growing_passages
from bpekata.checks.speed import tokenizer_merges, training_speed_tests
from bpekata.checks.spy import Spy
from bpekata.checks.texts import (
    ALPHABETS,
    AWKWARD,
    chains_of_merges,
    short_texts,
    texts_with_runs,
)
from bpekata.course.catalogue import find
from bpekata.diagnosis import inputs
from bpekata.diagnosis.tokenizer import READ_MERGES, TOKENIZER, decode, encode, trained
from bpekata.oracle.rules import Rules
from bpekata.oracle.tokenizer import Tokenizer
from bpekata.runner.answer import Answer
from bpekata.runner.calls import Call, Step, Variable
from bpekata.runner.failure import Failed, Failure
from bpekata.subjects.bpe.tokenizers import tokenizer_class
from bpekata.subjects.bpe.trying import EXAMPLE
from bpekata.subjects.classes.comparing import first_wrong


def oracle(rules: Rules, change: str = "") -> SimpleNamespace:
    """Return a stand-in for a module whose `Tokenizer` follows these rules."""
    make = partial(_changed, rules, change) if change else partial(Tokenizer, rules)
    return SimpleNamespace(Tokenizer=make)


def _changed(rules: Rules, change: str) -> object:
    return tokenizer_class(None, rules, change)()


def test_part(answer: Answer, rules: Rules, of: str) -> Iterator[Failure]:
    """Test the "training", the "encoding" or the "speed"."""
    if of == "speed":
        return _too_slow(answer)
    return first_wrong(answer, oracle(rules), chain(CALLS[of](rules), _after_many_rounds(of)))


def test_change(answer: Answer, rules: Rules, change: str, encodes: bool) -> Iterator[Failure]:
    return first_wrong(answer, oracle(rules, change), _after_a_change(change, encodes))


def _corpora() -> Iterator[tuple[str, int]]:
    yield from ((text, 2) for text in texts_with_runs(30))
    yield from ((f"{char * 3}e{char}e{char}", 2) for char in AWKWARD)
    texts = inputs.random_texts(2 * len(ALPHABETS), 40)
    for alphabet, text in zip(ALPHABETS * 2, texts, strict=True):
        yield text.translate(dict(zip(b"abcd", alphabet * 2, strict=False))), 2
    yield from [("a" * 300, 2), ("ab" * 300, 300), ("ab" * 300, 301), *growing_passages()[:-1]]


def _training(rules: Rules) -> Iterator[Call]:
    cases = [EXAMPLE, *product(short_texts(6), [2, 1]), *inputs.training_inputs()]
    yield from (trained(*each, READ_MERGES) for each in cases)
    yield from (trained(*each, READ_MERGES) for each in product(["ab", ""], [0, -1]))
    yield from _in_each_state(READ_MERGES)
    yield from (trained(*each, READ_MERGES) for each in [*_corpora(), growing_passages()[-1]])


def _encoding(rules: Rules) -> Iterator[Call]:
    for corpus, threshold in [EXAMPLE, ("", 2), *inputs.training_inputs()[::7], *_corpora()]:
        right = Tokenizer(rules)
        right.train(corpus, threshold)
        others = inputs.texts_for(corpus[:4], right.merges, 8) if 0 < len(corpus) < 50 else []
        for text in [corpus, *others]:
            yield trained(corpus, threshold, encode(text))
        yield trained(corpus, threshold, decode([*right.encode(corpus), *range(len(right.vocab))]))
    for text in ["", "z", "azb", "abzzab", "A", "a b", "\ufffd"]:
        yield trained("abab", 2, encode(text))
    for ids in [[], [3], [0, 9, 1], [-1], [2, -2], [-9, -9]]:
        yield trained("abab", 2, decode(ids))
    for query in [encode("bc"), encode("b"), encode("a"), decode([0, 2]), decode([3])]:
        yield from _in_each_state(query)
    for query, retrained in [(decode([0]), "xy"), (encode("b"), "bc")]:  # a vocab of the same size
        yield trained("ab", 2, query, Step("train", (retrained, 2), TOKENIZER), query)
    kept = encode("aba")._replace(target="ids")
    yield trained("abab", 2, kept, Step("clear", (), Variable("ids")), encode("aba"))


def _in_each_state(query: Step) -> Iterator[Call]:
    """Yield a query on a tokenizer that is untrained, trained twice, or one of two."""
    yield Call([Step("Tokenizer", target="t"), query])
    for second in ["bcbc", ""]:
        warm_up = [encode("b")] if query != READ_MERGES else []
        yield trained("ababab", 2, *warm_up, Step("train", (second, 2), TOKENIZER), query)
    yield trained("ababab", 2, *trained("bcbc", 2, name="u"), query)


CALLS: dict[str, Callable[[Rules], Iterator[Call]]] = {"training": _training, "encoding": _encoding}


def _after_many_rounds(of: str) -> Iterator[Call]:
    """Yield calls that need a thousand merges, each built on the one before.

    They fail an answer that caps its rounds, or that recurses once for each merge.
    """
    for text, _ in chains_of_merges():
        if of == "training":
            yield trained(text, 1, READ_MERGES)
        else:
            round_trip = Step("decode", (Variable("ids"),), TOKENIZER)
            yield trained(text, 1, encode(text)._replace(target="ids"), round_trip)


def _after_a_change(change: str, encodes: bool) -> Iterator[Call]:
    short = ("".join(text) for size in range(6) for text in product("ab ", repeat=size))
    longer = (text.replace("d", " ") for text in inputs.random_texts(60, 40))
    others = ["a\nb a\nb\ta\nb\ta", "the cat and the hat and the bat", "a" * 40]
    limits = [(), (None,), (0,), (1,), (2,), (50,)] if change == "merge-limit" else [()]
    texts = sorted([*short, *longer, *others], key=len)
    for text, threshold, limit in [*product(texts, [2, 1], limits), ("ab", 0, ())]:
        steps = [Step("Tokenizer", target="t"), Step("train", (text, threshold, *limit), TOKENIZER)]
        yield Call([*steps, READ_MERGES])
        if encodes:
            yield Call([*steps, encode(text)])


def _too_slow(answer: Answer) -> Iterator[Failure]:
    """Time the tokenizer's training against kata 8's `train` function."""
    reference = find("incremental_train").reference()
    train = partial(tokenizer_merges, module := answer.load())
    spy = Spy(SimpleNamespace(train=train, __file__=module.__file__), reference, answer.guard)
    try:
        for speed_test in training_speed_tests():
            speed_test.run(spy)
    except Failed as error:
        yield error.failure
