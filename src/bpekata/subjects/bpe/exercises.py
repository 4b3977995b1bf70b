"""Small problems to work by hand. Each is made from a seed, and marked by the oracle."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from bpekata.interviewer.knowledge import load_knowledge
from bpekata.interviewer.questions import Exercise
from bpekata.oracle import training
from bpekata.oracle.rules import HOUSE, TOPICS, all_rules
from bpekata.oracle.training import Pair
from bpekata.subjects.bpe.working import Work

_TOKEN = r"\b[a-d]+\b"


def _texts(random: Random, pieces: list[str], count: int) -> Iterator[str]:
    while True:
        yield "".join(random.choices(pieces, k=count))


def _merges(random: Random) -> Exercise:
    """The answer is the same under all rules, so it is fair in any mock and gives no rule away."""
    works = (
        Work("train", text, 2, steps=True)
        for text in _texts(random, ["ab", "abc", "d", "cd", "b"], 7)
    )
    work = next(
        work
        for work in works
        if len(work.result(HOUSE)) == 3
        and all(work.told(rules) == work.told(HOUSE) for rules in all_rules())
    )
    merges = training.train(work.corpus, 2)
    made = (
        f"`({step.pair[0]}, {step.pair[1]})` ×{step.counts[step.pair]}, which leaves"
        f" `{' '.join(step.after[0][0])}`"
        for step in training.rounds([(list(work.corpus), 1)], 2)
    )
    return Exercise(
        f'Without running it: which pairs does your code merge in `train("{work.corpus}", 2)`?',
        f"It merges {'; then '.join(made)}.",
        "List the pairs in order, such as (x, y), (xy, z)",
        partial(_mark_merges, merges),
    )


def _next_merge(random: Random) -> Exercise:
    tokens = random.choices(["a", "a", "b", "ab", "c"], k=9)
    counts = training.count([(tokens, 1)])
    pair = training.choose(counts, 1) or next(iter(counts))
    tied = [f"`({left}, {right})`" for left, right in counts if counts[left, right] == counts[pair]]
    why = f"It is the smallest of {', '.join(tied)}." if len(tied) > 1 else "No other has as many."
    return Exercise(
        f"The tokens are `{' '.join(tokens)}`. Under the katas' rules, which pair is merged next?",
        f"`({pair[0]}, {pair[1]})`, with a count of {counts[pair]}. {why}",
        "Name one pair, such as (x, y)",
        partial(_mark_merges, [pair]),
    )


def _ids(random: Random) -> Exercise:
    texts = _texts(random, ["ab", "bc", "c", "ba"], 6)
    corpus = next(t for t in texts if len(set(t)) == 3 and len(training.train(t, 2)) in (2, 3))
    start = random.randrange(len(corpus) - 5)
    work = Work("encode", corpus, 2, corpus[start : start + 6], steps=True)
    learned = ", then ".join(f"`({left}, {right})`" for left, right in training.train(corpus, 2))

    def mark(answer: str) -> bool | None:
        ids = [int(number) for number in re.findall(r"-?\d{1,9}", answer)]
        return bool(ids == work.result(HOUSE)) if ids else None

    return Exercise(
        f"Training on a text of `a`, `b` and `c` learned {learned}."
        f" Under the katas' rules, what is `{work.call}`?",
        " ".join(work.told(HOUSE).splitlines()[:-1]) + f" The ids are `{work.result(HOUSE)}`.",
        "List the ids, such as 4 0 1",
        mark,
    )


def _which_rule(random: Random) -> Exercise:
    topic = random.choice(["overlap", "ties", "direction"])
    values = random.sample(TOPICS[topic], 2)
    right = random.randrange(2)
    both = [replace(HOUSE, **{topic: value}) for value in values]
    works = (Work("train", text, 2) for text in _texts(random, ["a", "aa", "b", "ab"], 6))
    work = next(work for work in works if work.result(both[0]) != work.result(both[1]))
    answers = load_knowledge(Path(__file__).parent).rules[topic].answers
    first, second = (answers[value] for value in values)

    def mark(answer: str) -> bool | None:
        number = re.fullmatch(r"\W*(?:rule\s*)?([12])\W*", answer.lower())
        return int(number[1]) - 1 == right if number else None

    return Exercise(
        f"{work.told(both[right])} The other rules are the katas'. Which rule does this prove?"
        f"\n\n1. {first}\n2. {second}",
        f"Rule {right + 1}. Under the other, {work.told(both[1 - right])}",
        "Answer 1 or 2",
        mark,
    )


def _mark_merges(merges: list[Pair], answer: str) -> bool | None:
    """Accept pairs, as in "(a, b)" or "a+b", or the tokens that they make, as in "ab, abc".

    >>> merges = [("a", "b"), ("ab", "c")]
    >>> [_mark_merges(merges, a) for a in ["[('a','b'), ('ab','c')]", "ab then abc", "a+b", "eh"]]
    [True, True, False, None]
    """
    text = re.sub(r"train\(.*?\)|(?<=\w)['’](?=\w)|['\"`‘’“”]", "", answer.lower())
    bracketed = re.findall(rf"[(\[]\s*({_TOKEN})[\s,+]+({_TOKEN})\s*[)\]]", text)
    if pairs := bracketed or re.findall(rf"({_TOKEN})\s*\+\s*({_TOKEN})", text):
        return list(dict.fromkeys(pairs)) == merges
    tokens = re.findall(_TOKEN, text)
    if tokens in ([left + right for left, right in merges], [t for pair in merges for t in pair]):
        return True
    is_an_answer = len("".join(tokens)) > 1 and tokens != ["a"] * len(tokens)
    return (
        False
        if is_an_answer or re.fullmatch(r"\W*(none|nothing|no merges)\W*|\[\]", text)
        else None
    )


KINDS = {"merges": _merges, "next-merge": _next_merge, "ids": _ids, "which-rule": _which_rule}
