"""Find the topic of a question, offline. Doubt is better than a wrong answer.

Two opinions are added up: points for the cues in cues.toml, and a ridge regression on the words and
letter sequences of the questions in examples.toml. A topic is the answer only if its score is high
enough, and well ahead of every other.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from bpekata.course.catalogue import read_toml

# These were chosen by leaving out one example at a time.
_A_POINT = 0.15
_MOST_POINTS = 4
_ENOUGH = 0.45
_LEAD = 0.3
_RIDGE = 0.5

_OFF_TOPIC = "unsure"


def candidates(question: str) -> list[str]:
    """Return the topic of a question, or the several that it may mean, or none.

    >>> candidates("does aaa count as one or two?"), candidates("is it lunch time?")
    (['overlap'], [])
    """
    text = _normalised(question)
    if (name := text.strip(" ?!.")) in _cues() and name != _OFF_TOPIC:
        return [name]
    likeness = _regression().scores(text)
    scores = {topic: likeness[topic] + _A_POINT * _points(topic, text) for topic in _cues()}
    top = max(scores.values())
    close = [topic for topic in scores if top >= _ENOUGH and scores[topic] > top - _LEAD]
    return [] if _OFF_TOPIC in close else close


def _normalised(question: str) -> str:
    text = re.sub(r"['’\"`“”]", "", question.lower())
    text = re.sub(r"(?<=[a-z])[-_](?=[a-z])", " ", text)
    text = re.sub(r"\b[a-z]*([a-z])\1{2,}[a-z]*\b", "_run", text)
    return " ".join(re.sub(r"\b([a-z])\1\b", "_two", text).split())


def _points(topic: str, text: str) -> int:
    return min(sum(points for points, cue in _cues()[topic] if cue.match(text)), _MOST_POINTS)


@cache
def _cues() -> dict[str, list[tuple[int, re.Pattern[str]]]]:
    table = read_toml(Path(__file__).with_name("cues.toml"))
    words = {name: f"(?:{'|'.join(each)})" for name, each in table.pop("words").items()}

    def compiled(cue: str) -> re.Pattern[str]:
        parts = re.sub(r"<(\w+)>", lambda name: words[name[1]], cue).split(" & ")
        looks = (("!", part[1:]) if part[0] == "!" else ("=", part) for part in parts)
        return re.compile("".join(rf"(?{kind}.*(?<!\w)(?:{part})(?!\w))" for kind, part in looks))

    return {
        topic: [(int(points), compiled(cue)) for points, cues in entry.items() for cue in cues]
        for topic, entry in table.items()
    }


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
        texts = [_normalised(text) for some in examples.values() for text in some]
        spread = Counter(feature for text in texts for feature in set(_features(text)))
        self._columns = {feature: column for column, feature in enumerate(spread)}
        self._rarity = np.log(len(texts) / np.array([*spread.values(), 1]))  # the last: never seen
        self._topics = list(examples)
        rows = self._rows(texts)
        labels = np.eye(len(examples)).repeat([len(some) for some in examples.values()], axis=0)
        self._weights = rows.T @ np.linalg.solve(rows @ rows.T + _RIDGE * np.eye(len(rows)), labels)

    def scores(self, text: str) -> dict[str, float]:
        return dict(zip(self._topics, (self._rows([text]) @ self._weights)[0], strict=True))

    def _rows(self, texts: Sequence[str]) -> np.ndarray:
        rows = np.zeros((len(texts), len(self._rarity)))
        for row, text in zip(rows, texts, strict=True):
            columns = [self._columns.get(feature, -1) for feature in _features(text)]
            row[columns] = self._rarity[columns]
            row /= np.linalg.norm(row) or 1
        return rows


@cache
def _regression() -> _Regression:
    return _Regression(read_toml(Path(__file__).with_name("examples.toml")))
