"""An interviewer's hidden tests. They demand only what the prompt says or a candidate can ask."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, product
from types import ModuleType, SimpleNamespace
from typing import NamedTuple

from bpekata.checks.outcomes import outcome, show_outcome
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
from bpekata.diagnosis.comparison import Comparison
from bpekata.diagnosis.diagnose import smallest_recent
from bpekata.diagnosis.tokenizer import READ_MERGES, TOKENIZER, decode, encode, trained
from bpekata.interviewer.interviewer import EXAMPLE, Interviewer
from bpekata.oracle.rules import Rules
from bpekata.oracle.tokenizer import Tokenizer
from bpekata.runner.answer import Answer
from bpekata.runner.calls import Call, Step, Variable
from bpekata.runner.failure import Failed, Failure


class ExampleCall(NamedTuple):
    call: str
    expected: str | None  # None for an input that the candidate chose
    actual: str
    output: str = ""  # what it printed


def oracle(rules: Rules) -> SimpleNamespace:
    """Return a stand-in for a module whose `Tokenizer` follows these rules."""
    return SimpleNamespace(Tokenizer=partial(Tokenizer, rules))


def run_parts(answer: Answer, interviewer: Interviewer) -> Iterator[Failure | None]:
    """Yield None for each part that passes, and stop after the failure of the first that fails."""
    for part in interviewer.round.parts:
        if part in CALLS:
            calls = chain(CALLS[part](interviewer.rules), _after_many_rounds(part))
            failure = _first_wrong(answer, interviewer.rules, calls)
        else:
            failure = _too_slow(answer, find(interviewer.round.as_fast_as).reference())
        yield failure
        if failure:
            return


def run_example(answer: Answer, interviewer: Interviewer) -> Iterator[ExampleCall]:
    text, tokenizer = EXAMPLE[0], Spy.on(answer).Tokenizer()
    tokenizer.train(*EXAMPLE)
    output, merges = answer.guard.output, repr(tokenizer.merges)
    yield ExampleCall(f"merges after train{EXAMPLE}", repr(interviewer.example), merges, output)
    if "part 2" in interviewer.round.parts:
        decoded = tokenizer.decode(tokenizer.encode(text))
        yield ExampleCall(f"decode(encode({text!r}))", repr(text), repr(decoded))


def run_input(
    answer: Answer, interviewer: Interviewer, arguments: tuple[str, int]
) -> Iterator[ExampleCall]:
    """Yield the answer's result. The expected one is left out, since it would reveal the rules."""
    text, tokenizer = arguments[0], Spy.on(answer).Tokenizer()
    tokenizer.train(*arguments)
    output, merges = answer.guard.output, repr(tokenizer.merges)
    yield ExampleCall(f"merges after train{arguments}", None, merges, output)
    if "part 2" in interviewer.round.parts:
        ids = tokenizer.encode(text)
        yield ExampleCall(f"encode({text!r})", None, repr(ids), answer.guard.output)
        yield ExampleCall(f"decode({ids})", None, repr(tokenizer.decode(ids)), answer.guard.output)


def _first_wrong(answer: Answer, rules: Rules, calls: Iterator[Call]) -> Failure | None:
    spy, comparison = Spy.on(answer), Comparison(answer, oracle(rules))
    for call in calls:
        actual, expected = outcome(spy.run, call), outcome(call.run, comparison.right)
        if actual != expected:
            if small := smallest_recent(comparison, spy):
                return comparison.describe(small)
            message = "the result is right alone, but wrong after earlier calls."
            shown = show_outcome(expected), show_outcome(actual)
            return Failure("wrong-answer", message, [], call, *shown)
    return None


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


CALLS: dict[str, Callable[[Rules], Iterator[Call]]] = {"part 1": _training, "part 2": _encoding}


def _after_many_rounds(part: str) -> Iterator[Call]:
    """Yield calls that need a thousand merges, each built on the one before.

    They fail an answer that caps its rounds, or that recurses once for each merge.
    """
    for text, _ in chains_of_merges():
        if part == "part 1":
            yield trained(text, 1, READ_MERGES)
        else:
            round_trip = Step("decode", (Variable("ids"),), TOKENIZER)
            yield trained(text, 1, encode(text)._replace(target="ids"), round_trip)


def _too_slow(answer: Answer, reference: ModuleType) -> Failure | None:
    """Time the tokenizer's training against a reference's `train` function."""
    train = partial(tokenizer_merges, module := answer.load())
    spy = Spy(SimpleNamespace(train=train, __file__=module.__file__), reference, answer.guard)
    try:
        for speed_test in training_speed_tests():
            speed_test.run(spy)
    except Failed as error:
        return error.failure
    return None
