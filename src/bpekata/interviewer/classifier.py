"""Find the topics of what a candidate says, offline. When in doubt, it names no topic.

Two opinions are added up: points for the subject's cues, and a ridge regression on the words and
letter sequences of its examples. Each clause is scored by itself, so that a candidate can ask
several things at once.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from bpekata.interviewer.clauses import (
    clauses,
    is_question,
    list_items,
    plain,
    sentences,
    with_runs_named,
)
from bpekata.interviewer.knowledge import Knowledge

_A_POINT = 0.15
_MAX_POINTS = 4
_STRONG_CUE = 3  # points
_ENOUGH = 0.4  # the score that a topic needs
_SURE = 0.7  # the score that it needs as a second topic, beside a strong cue
_LEAD = 0.25  # how far it must be ahead of the next, unless it alone has a strong cue
_HUNCH, _HUNCH_LEAD = 0.24, 0.07  # the same, for a whole utterance in which nothing else was found
_RIDGE = 0.5

_OTHER = "other"
_OWN_QUESTION = re.compile(r"\b(what|whats|which|how|why|who|should|can|do|does|is|are)\b")
_ASSUMES = re.compile(r"\?|\b(?:assum|presum|suppose|i take it|i figure|i guess|right$)")
_REFERS_BACK = re.compile(
    r"\b(that|this|it|them|they|those|one|there|then|so|right|ok|okay|want|expect)\b"
)


@dataclass(frozen=True)
class Reading:
    topics: list[str]  # in the order in which they were raised
    unclear: list[str]  # the questions beside them that were not understood
    is_hunch: bool = False


def read(text: str, subject: Knowledge) -> Reading:
    """Return the topics of a plain text."""
    if (name := text.strip(" ?!.").replace(" ", "-")) in subject.cues and name != _OTHER:
        return Reading([name], [])
    overall = _best(text, subject)
    topics: list[str] = []
    unclear, asked_one, background = [], False, ""
    for sentence in sentences(text):
        for clause in clauses(sentence):
            found = _topics_of_clause(clause, subject, overall)
            if not found and is_question(clause) and (run := re.search(r"\b(\w)\1\1+\b", text)):
                # "For aaa, is that one pair or two?" names its case in another clause.
                found = _topics_of_clause(f"{run[0]} {clause}", subject, overall)
            if not found and is_question(clause) and _REFERS_BACK.search(clause):
                # "Runs worry me. How do I count them?" names its subject in the clause before.
                found = _topics_of_clause(f"{background} {clause}".strip(), subject, overall)
            if not found and asked_one and _stands_alone(clause):
                found = _hunch(clause, subject)  # One question has been asked, so this is another.
            background = "" if found else clause
            topics += found
            asked_one |= bool(found) and is_question(clause)
            if not found and _stands_alone(clause):
                unclear.append(clause)
    if not overall and not topics:
        return Reading(_hunch(text, subject), [], is_hunch=True)
    if overall and overall not in topics and (not topics or _is_sure(overall, text, subject)):
        # The question is spread over several clauses, which made no sense one by one.
        return Reading([*dict.fromkeys([overall, *topics])], [])
    return Reading([*dict.fromkeys(topics)], unclear if asked_one else [])


def names(topic: str, text: str, subject: Knowledge) -> bool:
    """Return whether a text has the plainest cues for a topic, such as its name."""
    return _points(topic, text, subject) == _MAX_POINTS


def hints_at(topic: str, text: str, subject: Knowledge) -> bool:
    """Return whether a text has any cue at all for a topic."""
    return _points(topic, text, subject) > 0


def points_to(topic: str, text: str, subject: Knowledge) -> bool:
    """Return whether a text has a strong cue for a topic, and not just a likeness to it."""
    return _points(topic, text, subject) >= _STRONG_CUE


def _topics_of_clause(clause: str, subject: Knowledge, overall: str | None) -> list[str]:
    items = [(item, _best(item, subject)) for item in list_items(clause)]
    listed = [topic for item, topic in items if topic and _is_sure(topic, item, subject)]
    best = _best(clause, subject)
    if len(set(listed)) > 1:
        return listed
    if best and (
        best == overall or _is_sure(best, clause, subject) or _asks(clause, best, subject)
    ):
        # Two questions with nothing between them, as in "ties go first seen ids start at 0".
        scores = _scores(clause, subject)
        named = (t for t in [*subject.rules, *subject.facts] if names(t, clause, subject))
        return [best, *(topic for topic in named if scores[topic] >= _SURE + _A_POINT)]
    return listed or [topic for topic in subject.rules if _is_sure(topic, clause, subject)]


def _best(text: str, subject: Knowledge) -> str | None:
    scores = _scores(text, subject)
    top = max(scores.values())
    close = [topic for topic, score in scores.items() if top >= _ENOUGH and score > top - _LEAD]
    if len(close) > 1:
        points = {topic: _points(topic, text, subject) for topic in close}
        close = [topic for topic in close if points[topic] == max(points.values()) >= _STRONG_CUE]
        # If several topics have equally strong cues, the highest score wins.
        close.sort(key=scores.__getitem__, reverse=True)
    return close[0] if close and _OTHER not in close else None


def _hunch(text: str, subject: Knowledge) -> list[str]:
    scores = _scores(text, subject)
    first, second, *_ = sorted(scores, key=scores.__getitem__, reverse=True)
    is_ahead = scores[first] >= max(_HUNCH, scores[second] + _HUNCH_LEAD)
    if first in subject.rules and not (is_question(text) or _ASSUMES.search(text)):
        return []  # A remark that was misread must not give a rule away.
    return [first] if is_ahead and first != _OTHER and len(text.split()) > 3 else []


def _is_sure(topic: str, text: str, subject: Knowledge) -> bool:
    scores = _scores(text, subject)
    strong = points_to(topic, text, subject)
    return strong and scores[topic] >= max(_SURE, scores[_OTHER] + _LEAD)


def _asks(clause: str, topic: str, subject: Knowledge) -> bool:
    """Return whether a clause is a question about a topic. This needs less than `_is_sure`."""
    strong = points_to(topic, clause, subject)
    return is_question(clause) and (strong or _scores(clause, subject)[topic] >= _SURE)


def _stands_alone(clause: str) -> bool:
    """Return whether a clause is a whole question, and no mere "is that right?"."""
    whole = len(clause.split()) >= 4 and not _REFERS_BACK.search(clause)
    return whole and is_question(clause) and bool(_OWN_QUESTION.match(clause))


@lru_cache(maxsize=256)
def _scores(text: str, subject: Knowledge) -> dict[str, float]:
    likeness = _regression(subject).scores(with_runs_named(text))
    return {
        topic: likeness.get(topic, 0) + _A_POINT * _points(topic, text, subject)
        for topic in subject.cues
    }


def _points(topic: str, text: str, subject: Knowledge) -> int:
    named = with_runs_named(text)
    return min(sum(c.points for c in subject.cues[topic] if c.pattern.match(named)), _MAX_POINTS)


def _features(text: str) -> Iterator[str]:
    """Yield stems, pairs of stems, and the letter sequences that survive a typo."""
    words = re.findall(r"\w+|[<=>]+", text)
    yield from (f"1 {word[:6]}" for word in words)
    yield from (f"2 {first[:5]} {second[:5]}" for first, second in pairwise(words))
    for word in words:
        yield from (f" {word} "[i : i + n] for n in (3, 4) for i in range(len(word) + 3 - n))


class _Regression:
    """Scores near 1 for the topic that a text's features suggest, and near 0 for the others."""

    def __init__(self, examples: dict[str, list[str]]) -> None:
        texts = [with_runs_named(plain(text)) for some in examples.values() for text in some]
        spread = Counter(feature for text in texts for feature in set(_features(text)))
        spread = Counter({feature: n for feature, n in spread.items() if n > 1})  # This saves time.
        self._columns = {feature: column for column, feature in enumerate(spread)}
        # The extra last entry is for a feature that hardly any example has.
        self._rarity = np.log(len(texts) / np.array([*spread.values(), 1]))
        self._topics = list(examples)
        rows = self._rows(texts)
        labels = np.eye(len(examples)).repeat([len(some) for some in examples.values()], axis=0)
        shares = np.linalg.solve(rows @ rows.T + _RIDGE * np.eye(len(rows)), labels)
        self._weights = rows.T @ shares.astype(np.float32)

    def scores(self, text: str) -> dict[str, float]:
        return dict(zip(self._topics, (self._rows([text]) @ self._weights)[0], strict=True))

    def _rows(self, texts: Sequence[str]) -> np.ndarray:
        rows = np.zeros((len(texts), len(self._rarity)), dtype=np.float32)
        for row, text in zip(rows, texts, strict=True):
            columns = [self._columns.get(feature, -1) for feature in _features(text)]
            row[columns] = self._rarity[columns]
            row /= np.linalg.norm(row) or 1
        return rows


@cache
def _regression(subject: Knowledge) -> _Regression:
    return _Regression(subject.examples)
