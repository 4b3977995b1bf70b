"""Find the topic of a question, offline. Doubt is better than a wrong answer.

Each topic has cues, in cues.toml, that are worth one to four points. A topic is the answer only
with enough points, and well ahead of every other.
"""

import re
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from bpekata.course.catalogue import read_toml

_ENOUGH = 3
_LEAD = 2


def candidates(question: str) -> list[str]:
    """Return the topic of a question, or the several that it may mean, or none.

    >>> candidates("does aaa count as one or two?"), candidates("is it lunch time?")
    (['overlap'], [])
    """
    text = _normalised(question)
    if (name := text.strip(" ?!.")) in _cues():
        return [name]
    scores = {
        topic: sum(points for points, cue in cues if cue.search(text))
        for topic, cues in _cues().items()
    }
    top = max(scores.values())
    return [topic for topic in scores if top >= _ENOUGH and scores[topic] > top - _LEAD]


@cache
def _table() -> dict[str, dict[str, list[str]]]:
    return read_toml(Path(__file__).with_name("cues.toml"))


@cache
def _cues() -> dict[str, list[tuple[int, re.Pattern[str]]]]:
    return {
        topic: [(int(points), _compiled(cue)) for points, cues in entry.items() for cue in cues]
        for topic, entry in _table().items()
        if topic != "words"
    }


def _compiled(cue: str) -> re.Pattern[str]:
    """Return a pattern for a cue. Its parts, between ` & `, must all occur, as whole words."""
    for name, words in _table()["words"].items():
        cue = cue.replace(f"<{name}>", f"(?:{'|'.join(words)})")
    parts = (
        rf"(?{'!' if part.startswith('!') else '='}.*(?<!\w)(?:{part.lstrip('!')})(?!\w))"
        for part in cue.split(" & ")
    )
    return re.compile("^" + "".join(parts))


def _normalised(question: str) -> str:
    text = re.sub(r"['’\"`“”]", "", question.lower())
    text = re.sub(r"(?<=[a-z])[-_](?=[a-z])", " ", text)
    text = re.sub(r"[a-z]{6,}", lambda word: _respelled(word[0]), text)
    return " ".join(text.split())


def _respelled(word: str) -> str:
    """Mend a slip of the fingers in one of the words that matter most."""
    known = [each for each in _table()["words"]["misspelled"] if each[0] == word[0]]
    close = get_close_matches(word, known, n=1, cutoff=0.83)
    return close[0] if close and abs(len(close[0]) - len(word)) < 2 else word
