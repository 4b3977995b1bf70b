"""Claims that give tokens their ids, such as "e=0, k=1, z=2", checked by the oracle."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from bpekata.interviewer.knowledge import Claim
from bpekata.oracle.encoding import build_vocab
from bpekata.oracle.rules import HOUSE, TOPICS
from bpekata.subjects.bpe.arguments import NUMBER, number

_NUMBERED = re.compile(
    r"(?<![\w+])([a-z])\]? ?(?:==?|->|→|:|is|gets|has|maps to|(?=id )"
    r"|(?:would|will|should) (?:be|get|have)|as) ?"
    r"(?:(?:the )?(?:id|index|number) )?(\d+|zero)\b"
)
_COMPARED = re.compile(
    r"\b([a-z]) (?:has|gets) an? (?:(lower|smaller)|higher|bigger|larger) \w+ than ([a-z])\b"
)
_ALPHABET_SIZE = re.compile(rf"\b({NUMBER}) (?:distinct|different|unique|base) (?:char|letter)")
_FIRST_MERGE = re.compile(
    r"\bfirst (?:merged?|new|learned|thing i (?:merge|glue together))(?: token)? "
    rf"(?:is|gets|has|takes|would be|will be) (?:\w+ ){{0,2}}?({NUMBER})"
)


def claims(text: str, samples: Sequence[str]) -> list[Claim]:
    """Return the claim about ids in a plain text. One of the `samples` may be the training text."""
    if first := _FIRST_MERGE.search(text):
        sizes = [number(size) for size in _ALPHABET_SIZE.findall(text)]
        if len(sizes) == 1:
            is_next = number(first[1]) == sizes[0]
            return [Claim(_FIRST_MERGE, frozenset(TOPICS["ids"] if is_next else []))]
    if compared := _COMPARED.search(text):
        low, high = (compared[1], compared[3]) if compared[2] else (compared[3], compared[1])
        if corpus := _corpus(samples, {low, high}):
            return [Claim(_COMPARED, _where(corpus, lambda ids: ids[low] < ids[high]))]
    if any(re.search(r"[^a-z]", each) for each in samples if len(each) > 1):
        return [Claim(_NUMBERED, None)]  # The end of "b a" would be taken for the letter a.
    stated = {letter: number(token_id) for letter, token_id in _NUMBERED.findall(text)}
    corpus = _corpus(samples, set(stated))
    if not stated or (len(stated) == 1 and not corpus):
        return []
    if not (corpus or _is_whole_alphabet(stated, text)):
        return [Claim(_NUMBERED, None)]
    holds = _where(corpus or "".join(stated), lambda ids: stated.items() <= ids.items())
    # Without the training text, nobody knows which letter appeared first.
    return [Claim(_NUMBERED, holds, frozenset([] if corpus else ["first-seen-chars"]))]


def _corpus(samples: Sequence[str], letters: set[str]) -> str | None:
    """Return the one sample that has these letters. A plain text has lost its capitals."""
    found = {each for each in samples if len(each) > 1 and letters <= set(each.lower())}
    return corpus if len(found) == 1 and (corpus := found.pop()).islower() else None


def _is_whole_alphabet(ids: Mapping[str, int], text: str) -> bool:
    named = set(re.findall(r"\b[b-hj-z]\b", text))
    lowest, highest = min(ids.values()), max(ids.values())
    has_no_gap = highest - lowest == len(ids) - 1
    return named <= set(ids) and has_no_gap and lowest in (0, 1, ord(min(ids)))


def _where(corpus: str, is_true: Callable[[dict[str, int]], bool]) -> frozenset[str]:
    """Return the values of the rule under which something is true of a text's vocab."""
    vocabs = {value: build_vocab(corpus, [], replace(HOUSE, ids=value)) for value in TOPICS["ids"]}
    return frozenset(value for value, vocab in vocabs.items() if is_true(dict(vocab)))
