"""The aspects of training, and of its three steps."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, permutations, product
from typing import Any

from bpekata.checks.texts import short_texts, token_lists
from bpekata.diagnosis import probes
from bpekata.diagnosis.aspect import UNNAMED, Aspect, Suspect, always, like
from bpekata.diagnosis.wrong_steps import (
    CHOICES,
    CHOICES_BY_ID,
    COUNTS,
    MERGES,
    THRESHOLDS,
    Choose,
    Count,
    Counts,
    Merge,
    tied,
)
from bpekata.grading.calls import NOTHING_TO_CHOOSE, REFUSED, Call, Raised, outcome
from bpekata.grading.spy import Spy
from bpekata.oracle.training import Pair

Train = Callable[[str, int], Call]


def counting(kata: Spy) -> Iterator[Aspect]:
    call = partial(Call.of, "count_pairs")
    lists = [*token_lists(3), *map(list, probes.random_texts(40, 12))]
    suspects = [like(count, *names) for names, count in COUNTS]
    yield Aspect([call(tokens) for tokens in lists if len(tokens) > 1], suspects)
    yield _empty(kata, [call([]), call(["a"])], control=call(["a", "b"]))


def choosing(kata: Spy) -> Iterator[Aspect]:
    def explains(extra: int, choose: Choose | None, args: list[Any], result: object) -> bool:
        counts, threshold = args
        if eligible := _eligible(counts, threshold + extra):
            return result == choose(eligible, {}) if choose else result in tied(eligible)
        return result is None or (isinstance(result, Raised) and crashes)

    call = partial(Call.of, "best_pair")
    nothing = [call({}, 1), call({("a", "b"): 1}, 2)]
    crashes = isinstance(outcome(nothing[1].run, kata), Raised)
    pairs = [("a", "b"), ("b", "a"), ("aa", "a"), ("a", "a"), ("a", "c")]
    tables = [
        dict(zip(order, counts, strict=True))
        for size in (1, 2, 3)
        for order in permutations(pairs, size)
        for counts in product((2, 3), repeat=size)
    ]
    suspects = [
        Suspect((*strict, *names), partial(explains, extra, choose))
        for (strict, extra), (names, choose) in product(THRESHOLDS, [*CHOICES, ((UNNAMED,), None)])
    ]
    yield Aspect([call(table, threshold) for threshold in (1, 2, 3) for table in tables], suspects)
    yield _empty(kata, nothing, control=call({("a", "b"): 3}, 2))


def merging(kata: Spy) -> Iterator[Aspect]:
    call = partial(Call.of, "merge_pair")
    letters = [list(text) for text in [*short_texts(5, "ab"), *probes.random_texts(20, 12)]]
    inputs = [
        *product(letters, [("a", "a"), ("a", "b")]),
        *product(token_lists(3), [("a", "b"), ("ab", "c"), ("a", "bc")]),
    ]
    calls = [call(tokens, pair) for tokens, pair in inputs if tokens]
    yield Aspect(calls, [like(merge, *names) for names, merge in MERGES])
    yield _empty(kata, [call([], ("a", "b"))], control=call(["a", "b", "c"], ("a", "b")))


def training_by(train: Train, kata: Spy) -> Iterator[Aspect]:
    """Yield the aspects of whatever `train` calls: a function, or a tokenizer's method."""
    # A crash where training ends is a mistake of its own, and should not hide the others.
    exhausted = outcome(train("ab", 1).run, kata)
    always_crashes = exhausted == outcome(train("ababcd", 2).run, kata)
    excused = exhausted if isinstance(exhausted, Raised) and not always_crashes else None
    numberings: list[Callable[[str], Sequence[str]]] = [sorted, list]
    choices: list[tuple[tuple[str, ...], Choose | None, Callable[[str], Sequence[str]]]] = [
        *((names, choose, sorted) for names, choose in [*CHOICES, ((UNNAMED,), None)]),
        *((names, choose, order) for names, choose in CHOICES_BY_ID for order in numberings),
    ]
    suspects = [
        Suspect((*a, *b, *c, *d), partial(_trains_so, count, extra, choose, order, merge, excused))
        for (a, count), (b, extra), (c, choose, order), (d, merge) in product(
            COUNTS, THRESHOLDS, choices, MERGES
        )
    ]
    shortest_first = chain.from_iterable(product(short_texts(8), [each]) for each in (2, 1))
    yield Aspect(
        [train(*each) for each in probes.training_inputs()],
        suspects,
        search=(train(text, threshold) for text, threshold in shortest_first if len(text) > 1),
    )
    nothing = [train("", 2), train("a", 2), train("ab", 1), train("ab", 2)]
    yield _empty(kata, nothing, control=train("ababcd", 2))
    yield Aspect(
        [train(text, threshold) for text in ("ab", "abab", "") for threshold in (0, -1)],
        [
            always(REFUSED),
            Suspect(
                ("threshold-not-checked",),
                lambda _, result: result in (REFUSED, excused) or isinstance(result, list),
            ),
        ],
    )


def _trains_so(
    count: Count,
    extra: int,
    choose: Choose | None,
    order: Callable[[str], Sequence[str]],
    merge: Merge,
    excused: Raised | None,
    args: list[Any],
    result: Any,
) -> bool:
    """Say whether a trainer made of these steps gives `result`. With no `choose`, any tie goes."""
    text, threshold = args
    crashed = isinstance(result, Raised)
    if result == NOTHING_TO_CHOOSE:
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


def _empty(kata: Spy, calls: list[Call], control: Call) -> Aspect:
    """Return the aspect of running out of pairs. A crash on `control` too is another fault."""
    healthy = not isinstance(outcome(control.run, kata), Raised)

    def crashes(_: object, result: object) -> bool:
        if not isinstance(result, Raised):
            return True  # One crash among the probes is enough.
        return result == NOTHING_TO_CHOOSE or (healthy and result.sort != "bad-return")

    returns = Suspect((), lambda _, result: not isinstance(result, Raised))
    return Aspect(calls, [returns, Suspect(("crashes-when-empty",), crashes)])
