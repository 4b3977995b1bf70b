"""An interviewer's tests, in the guarded child. They demand only what the prompt or `ask` tells."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from types import ModuleType, SimpleNamespace

from bpekata.checks.prose import growing_passages
from bpekata.checks.race import tokenizer_merges, training_races
from bpekata.checks.texts import ALPHABETS, AWKWARD, short_texts, stutters
from bpekata.course.catalogue import find
from bpekata.diagnosis import probes
from bpekata.diagnosis.doctor import account, smallest
from bpekata.diagnosis.tokenizer import MERGES, decode, encode, trained
from bpekata.grading.calls import Call, Step, outcome
from bpekata.grading.spy import Spy
from bpekata.grading.trial import Trial
from bpekata.grading.verdict import Failed, Failure
from bpekata.mock.interviewer import EXAMPLE
from bpekata.oracle.rules import Rules
from bpekata.oracle.tokenizer import Tokenizer


def oracle(rules: Rules) -> SimpleNamespace:
    """Return what stands for a module that follows the rules."""
    return SimpleNamespace(Tokenizer=partial(Tokenizer, rules))


def examine(trial: Trial, rules: Rules, parts: list[str]) -> Iterator[dict[str, Failure | None]]:
    """Yield each part with its failure, or with None. The first part that fails is the last."""
    for part in parts:
        failure = _too_slow(trial) if part == "speed" else _wrong(trial, rules, CALLS[part](rules))
        yield {part: failure}
        if failure:
            return


def try_example(trial: Trial, round_trip: bool) -> Iterator[dict[str, object]]:
    """Yield what the visible example gives. An error ends it, as an accident."""
    tokenizer = trial.spy().Tokenizer()
    tokenizer.train(*EXAMPLE)
    yield {"output": trial.guard.box.output}
    yield {"merges": repr(tokenizer.merges)}
    if round_trip:
        yield {"text": repr(tokenizer.decode(tokenizer.encode(EXAMPLE[0])))}


def _wrong(trial: Trial, rules: Rules, calls: Iterator[Call]) -> Failure | None:
    spy, right = trial.spy(), oracle(rules)
    for call in calls:
        actual, expected = outcome(call.run, spy), outcome(call.run, right)
        if actual != expected:
            if small := smallest(trial, call, right):
                return replace(account(trial, small, right), table=[], advice="")
            message = "this goes wrong only after other calls."
            return Failure("wrong-answer", message, [], str(call), repr(expected), repr(actual))
    return None


def _corpora() -> Iterator[tuple[str, int]]:
    yield from ((text, 2) for text in stutters(30))
    yield from ((f"{char * 3}e{char}e{char}", 2) for char in AWKWARD)
    for alphabet, text in zip(
        ALPHABETS * 2, probes.random_texts(2 * len(ALPHABETS), 40), strict=True
    ):
        yield text.translate(dict(zip(b"abcd", alphabet * 2, strict=False))), 2
    yield from [("a" * 300, 2), ("ab" * 300, 300), ("ab" * 300, 301), *growing_passages()[:-1]]


def _training(rules: Rules) -> Iterator[Call]:
    inputs = [EXAMPLE, *product(short_texts(6), [2, 1]), *probes.training_inputs()]
    yield from (trained(*each, MERGES) for each in inputs)
    yield from (trained(*each, MERGES) for each in product(["ab", ""], [0, -1]))
    yield from _afterwards(MERGES)
    yield from (trained(*each, MERGES) for each in [*_corpora(), growing_passages()[-1]])


def _encoding(rules: Rules) -> Iterator[Call]:
    for corpus, threshold in [EXAMPLE, ("", 2), *probes.training_inputs()[::7], *_corpora()]:
        right = Tokenizer(rules)
        right.train(corpus, threshold)
        others = probes.texts_for(corpus[:4], right.merges, 8) if 0 < len(corpus) < 50 else []
        for text in [corpus, *others]:
            yield trained(corpus, threshold, encode(text))
        yield trained(corpus, threshold, decode([*right.encode(corpus), *range(len(right.vocab))]))
    for text in ["", "z", "azb", "abzzab", "A", "a b", "\ufffd"]:
        yield trained("abab", 2, encode(text))
    for ids in [[], [3], [0, 9, 1], [-1], [2, -2], [-9, -9]]:
        yield trained("abab", 2, decode(ids))
    for query in [encode("bc"), encode("b"), encode("a"), decode([0, 2]), decode([3])]:
        yield from _afterwards(query)


def _afterwards(query: Step) -> Iterator[Call]:
    """Yield a query of a tokenizer that is untrained, is trained twice, or has a sibling."""
    yield Call([Step("Tokenizer", (), "t"), query])
    for second in ["bcbc", ""]:
        warm_up = [encode("b")] if query != MERGES else []
        yield trained("ababab", 2, *warm_up, Step("train", (second, 2), "t"), query)
    yield trained("ababab", 2, *trained("bcbc", 2, subject="u"), query)


CALLS: dict[str, Callable[[Rules], Iterator[Call]]] = {"part 1": _training, "part 2": _encoding}


def _too_slow(trial: Trial) -> Failure | None:
    """Race the tokenizer's training as kata 8's is raced."""
    with trial.spy().unwatched("") as module:
        as_kata_8 = ModuleType(module.__name__)
        vars(as_kata_8).update(train=partial(tokenizer_merges, module), __file__=module.__file__)
    try:
        for race in training_races():
            race.run(Spy(as_kata_8, find(8).reference(), trial.guard))
    except Failed as error:
        return error.failure
    return None
