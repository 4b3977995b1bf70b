"""Claims that give letters their ids, such as "e=0, k=1, z=2", checked by the oracle."""

import re
from dataclasses import replace

from bpekata.interviewer.subject import Claim
from bpekata.oracle.encoding import build_vocab
from bpekata.oracle.rules import HOUSE, TOPICS

_NUMBERED = re.compile(
    r"(?<![\w+])([a-z]) ?(?:=|->|→|:|is|gets|(?:would|will) (?:be|get)|as) ?(?:id )?(\d+)\b"
)
_TRAINED_ON = re.compile(r"\b(?:for|on|in|text is|with) (?:the (?:text|string|word) )?([a-z]+)\b")


def claims(text: str) -> list[Claim]:
    """Return the claim that some letters have these ids, if the text tells which letters exist."""
    ids = {letter: int(number) for letter, number in _NUMBERED.findall(text)}
    if len(ids) < 2:
        return []
    corpora = [word for word in _TRAINED_ON.findall(text) if set(ids) <= set(word)]
    named = set(re.findall(r"\b[b-hj-z]\b", text))
    is_whole = named <= set(ids) and max(ids.values()) - min(ids.values()) == len(ids) - 1
    if not corpora and not (is_whole and min(ids.values()) in (0, 1, ord(min(ids)))):
        return [Claim(_NUMBERED, None)]
    corpus = corpora[0] if corpora else "".join(ids)
    holds = [value for value in TOPICS["ids"] if ids.items() <= _ids(corpus, value).items()]
    # Without the training text, nobody knows which letter appeared first.
    return [Claim(_NUMBERED, frozenset(holds), frozenset([] if corpora else ["first-seen-chars"]))]


def _ids(corpus: str, value: str) -> dict[str, int]:
    vocab = build_vocab(corpus, [], replace(HOUSE, ids=value))
    return {token: number for number, token in enumerate(vocab)}
