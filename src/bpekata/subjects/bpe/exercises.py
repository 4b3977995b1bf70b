"""Small problems to work by hand. Each is made from a seed, and marked by the oracle."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from bpekata.interviewer.knowledge import load_knowledge
from bpekata.interviewer.marking import read_ids
from bpekata.interviewer.questions import Exercise, Heard
from bpekata.oracle import training
from bpekata.oracle.rules import HOUSE, TOPICS, all_rules
from bpekata.oracle.training import Pair
from bpekata.subjects.bpe.working import Work

_ORDINALS = {"1": 1, "first": 1, "former": 1, "2": 2, "two": 2, "second": 2, "latter": 2}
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
        partial(_read_merges, merges),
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
        partial(_read_merges, [pair]),
    )


def _ids(random: Random) -> Exercise:
    texts = _texts(random, ["ab", "bc", "c", "ba"], 6)
    corpus = next(t for t in texts if len(set(t)) == 3 and len(training.train(t, 2)) in (2, 3))
    start = random.randrange(len(corpus) - 5)
    work = Work("encode", corpus, 2, corpus[start : start + 6], steps=True)
    learned = ", then ".join(f"`({left}, {right})`" for left, right in training.train(corpus, 2))

    return Exercise(
        f"Training on a text of `a`, `b` and `c` learned {learned}."
        f" Under the katas' rules, what is `{work.call}`?",
        " ".join(work.told(HOUSE).splitlines()[:-1]) + f" The ids are `{work.result(HOUSE)}`.",
        "List the ids, such as 4 0 1",
        partial(read_ids, work.result(HOUSE)),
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

    def read(answer: str) -> Heard | None:
        named = {
            _ORDINALS[word] for word in re.findall(r"\w+", answer.lower()) if word in _ORDINALS
        }
        if len(named) != 1:
            return None
        is_plain = bool(re.fullmatch(r"(?i)\W*(?:rule\s*)?[12]\W*", answer))
        return Heard(f"rule {min(named)}", named == {right + 1}, is_plain)

    return Exercise(
        f"{work.told(both[right])} The other rules are the katas'. Which rule does this prove?"
        f"\n\n1. {first}\n2. {second}",
        f"Rule {right + 1}. Under the other, {work.told(both[1 - right])}",
        "Answer 1 or 2",
        read,
    )


def _read_merges(merges: list[Pair], answer: str) -> Heard | None:
    """Read pairs, as in "(a, b)" or "a and b", or the tokens that they make, as in "ab, abc".

    >>> merges = [("a", "b"), ("ab", "c")]
    >>> _read_merges(merges, "First a and b become ab, then ab and c become abc.")
    Heard(plain_form='`(a, b)`, then `(ab, c)`', is_right=True, is_plain=False)
    """
    text = re.sub(r"train\(.*?\)|(?<=\w)['’](?=\w)|['\"`‘’“”]", "", answer.lower())
    written = _pairs(rf"[(\[]\s*({_TOKEN})[\s,+]+({_TOKEN})\s*[)\]]", text)
    is_plain = bool(written) and not re.search("[e-z]", text.replace("then", "").replace("and", ""))
    spoken = _pairs(rf"({_TOKEN})(?: and | with | plus | ?[+-] ?)({_TOKEN})", text)
    pairs = written or (merges if _spells_out(merges, text) else spoken)
    if pairs:
        return Heard(", then ".join(f"`({a}, {b})`" for a, b in pairs), pairs == merges, is_plain)
    if re.fullmatch(r"\W*(none|nothing|no merges)\W*|\[\]", text):
        return Heard("no merge", False, True)
    tokens = [token for token in re.findall(_TOKEN, text) if len(token) > 1]
    return Heard(f"that it makes `{', '.join(tokens)}`", False, False) if tokens else None


def _pairs(pattern: str, text: str) -> list[Pair]:
    return list(dict.fromkeys(re.findall(pattern, text)))


def _spells_out(merges: list[Pair], text: str) -> bool:
    """Say whether a text's tokens are just each merge in turn: its pair, its result or both."""
    text = re.sub(
        r"\b[a-d]+(?: [a-d]+\b){4,}(?=[,.;]| then| so| and)", "", text
    )  # a list of tokens
    text = re.sub(r"\ba (?!(?:and|with|plus|then|to|[a-d]+)\b)(?=[a-z])", "", text)  # the article
    each_merge = (f"(?:{left} {right} |{left + right} )+" for left, right in merges)
    return bool(
        re.fullmatch("".join(each_merge), "".join(f"{t} " for t in re.findall(_TOKEN, text)))
    )


KINDS = {"merges": _merges, "next-merge": _next_merge, "ids": _ids, "which-rule": _which_rule}
