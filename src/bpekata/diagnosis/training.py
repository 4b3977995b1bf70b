"""Probes for training, and for its three steps: counting, choosing and merging."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import permutations, product
from typing import Any

from bpekata.checks.outcomes import EMPTY_MIN_OR_MAX, VALUE_ERROR, Raised, outcome
from bpekata.checks.spy import Spy
from bpekata.checks.texts import short_texts, token_lists
from bpekata.diagnosis import inputs
from bpekata.diagnosis.probe_set import UNNAMED, ProbeSet, Theory, always_raises, behaves_like
from bpekata.diagnosis.wrong_steps import (
    CHOICES,
    CHOICES_BY_ID,
    COUNT_VARIANTS,
    MERGE_VARIANTS,
    THRESHOLDS,
    Choose,
    Count,
    Counts,
    Merge,
)
from bpekata.oracle.training import Pair, tied
from bpekata.runner.calls import Call

Train = Callable[[str, int], Call]


def counting(kata: Spy) -> Iterator[ProbeSet]:
    call = partial(Call.of, "count_pairs")
    lists = [*token_lists(3), *map(list, inputs.random_texts(40, 12))]
    theories = [behaves_like(count, *names) for names, count in COUNT_VARIANTS]
    yield ProbeSet([call(tokens) for tokens in lists if len(tokens) > 1], theories)
    yield _empty(kata, [call([]), call(["a"])], control=call(["a", "b"]))


def choosing(kata: Spy) -> Iterator[ProbeSet]:
    def fits(extra: int, choose: Choose | None, args: list[Any], result: object) -> bool:
        counts, threshold = args
        if eligible := _eligible(counts, threshold + extra):
            return result == choose(eligible, {}) if choose else result in tied(eligible)
        return result is None or (isinstance(result, Raised) and crashes)

    call = partial(Call.of, "best_pair")
    nothing = [call({}, 1), call({("a", "b"): 1}, 2)]
    crashes = isinstance(outcome(kata.run, nothing[1]), Raised)
    pairs = [("a", "b"), ("b", "a"), ("aa", "a"), ("a", "a"), ("a", "c")]
    tables = [
        dict(zip(order, counts, strict=True))
        for size in (1, 2, 3)
        for order in permutations(pairs, size)
        for counts in product((2, 3), repeat=size)
    ]
    theories = [
        Theory((*strict, *names), partial(fits, extra, choose))
        for (strict, extra), (names, choose) in product(THRESHOLDS, [*CHOICES, ((UNNAMED,), None)])
    ]
    yield ProbeSet(
        [call(table, threshold) for threshold in (1, 2, 3) for table in tables], theories
    )
    yield _empty(kata, nothing, control=call({("a", "b"): 3}, 2))


def merging(kata: Spy) -> Iterator[ProbeSet]:
    call = partial(Call.of, "merge_pair")
    letters = [list(text) for text in [*short_texts(5, "ab"), *inputs.random_texts(20, 12)]]
    cases = [
        *product(letters, [("a", "a"), ("a", "b")]),
        *product(token_lists(3), [("a", "b"), ("ab", "c"), ("a", "bc")]),
    ]
    calls = [call(tokens, pair) for tokens, pair in cases if tokens]
    yield ProbeSet(calls, [behaves_like(merge, *names) for names, merge in MERGE_VARIANTS])
    yield _empty(kata, [call([], ("a", "b"))], control=call(["a", "b", "c"], ("a", "b")))


def training_by(train: Train, kata: Spy) -> Iterator[ProbeSet]:
    """Yield the probes for whatever `train` calls: a function, or a tokenizer's method."""
    # A crash where training ends is a mistake of its own, and should not hide the others.
    exhausted = outcome(kata.run, train("ab", 1))
    always_crashes = exhausted == outcome(kata.run, train("ababcd", 2))
    excused = exhausted if isinstance(exhausted, Raised) and not always_crashes else None
    numberings: list[Callable[[str], Sequence[str]]] = [sorted, list]
    choices: list[tuple[tuple[str, ...], Choose | None, Callable[[str], Sequence[str]]]] = [
        *((names, choose, sorted) for names, choose in [*CHOICES, ((UNNAMED,), None)]),
        *((names, choose, order) for names, choose in CHOICES_BY_ID for order in numberings),
    ]
    theories = [
        Theory((*a, *b, *c, *d), partial(_could_train, count, extra, choose, order, merge, excused))
        for (a, count), (b, extra), (c, choose, order), (d, merge) in product(
            COUNT_VARIANTS, THRESHOLDS, choices, MERGE_VARIANTS
        )
    ]
    short = [*short_texts(5), *(text for text in short_texts(8, "ab") if len(text) > 5)]
    yield ProbeSet(
        [train(*each) for each in inputs.training_inputs()],
        theories,
        shortest_first=(train(text, limit) for limit in (2, 1) for text in short if len(text) > 1),
    )
    nothing = [train("", 2), train("a", 2), train("ab", 1), train("ab", 2)]
    yield _empty(kata, nothing, control=train("ababcd", 2))
    yield ProbeSet(
        [train(text, threshold) for text in ("ab", "abab", "") for threshold in (0, -1)],
        [
            always_raises(VALUE_ERROR),
            Theory(
                ("threshold-not-checked",),
                lambda _, result: result in (VALUE_ERROR, excused) or isinstance(result, list),
            ),
        ],
    )


def _could_train(
    count: Count,
    extra: int,
    choose: Choose | None,
    order: Callable[[str], Sequence[str]],
    merge: Merge,
    excused: Raised | None,
    args: list[Any],
    result: Any,
) -> bool:
    """Say whether a trainer made of these steps gives `result`.

    `extra` is added to the threshold, and `order` numbers the characters. Without `choose`, any of
    the tied pairs may win. `excused` is the error that the answer raises when no pair is left.
    """
    text, threshold = args
    crashed = isinstance(result, Raised)
    if result == EMPTY_MIN_OR_MAX:
        return True
    if crashed and result != excused:
        return False
    tokens = list(text)
    ids = {char: i for i, char in enumerate(dict.fromkeys(order(text)))}
    for learned in [None] * len(text) if crashed else result:
        if not (eligible := _eligible(count(tokens), threshold + extra)):
            return crashed and len(tokens) < 2
        allowed = [choose(eligible, ids)] if choose else tied(eligible)
        if learned and learned not in allowed:
            return False
        pair = learned or allowed[0]
        tokens = merge(tokens, pair)
        for token in ["".join(pair), *tokens]:
            ids.setdefault(token, len(ids))
    return not crashed and not _eligible(count(tokens), threshold + extra)


def _eligible(counts: Counts, threshold: int) -> dict[Pair, int]:
    return {pair: count for pair, count in counts.items() if count >= threshold}


def _empty(kata: Spy, calls: list[Call], control: Call) -> ProbeSet:
    """Return the probes with no pair to merge. If `control` crashes too, the cause is another."""
    healthy = not isinstance(outcome(kata.run, control), Raised)

    def crashes(_: object, result: object) -> bool:
        if not isinstance(result, Raised):
            return True  # One crash shows this mistake, even if other probes return a result.
        return result == EMPTY_MIN_OR_MAX or (healthy and result.kind != "bad-return")

    returns = Theory((), lambda _, result: not isinstance(result, Raised))
    return ProbeSet(calls, [returns, Theory(("crashes-when-empty",), crashes)])
