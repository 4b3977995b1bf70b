"""Cut what a candidate says into sentences, and turn a text into the features that are learned."""

import re
from collections.abc import Iterator
from itertools import pairwise

_SENTENCE_END = re.compile(r"(?<=[?!;])\s+|(?<=\w\w\.)\s+|\s*\n\s*")
_CLAUSE_END = re.compile(r",? (?:and )?(?:also|plus),? |, (?:and|but) | and (?=\w+ \w+ \w+)")
_CALL = re.compile(r"\b\w+\(\s*b?['\"\[][^()]*\)")  # with its arguments written out
_QUOTED = re.compile(r"""(?<!\w)(['"`])[^'"`]{0,30}\1(?!\w)""")
_RUN = re.compile(r"\b([a-z])\1{2,}\b")  # aaa
_CUT_RUN = re.compile(r"\b([a-z])\1?(?:[\s,'\"\[\]]+\1\1?\b)+")  # aa a
_NUMBERS = {"once": "1", "one": "1", "twice": "2", "two": "2", "three": "3", "four": "4"}
_NEGATIONS = {"not", "no", "never", "dont", "wont", "doesnt", "isnt", "cant", "instead", "than"}
_NEGATED_WORDS = 4  # how far a negation reaches


def sentences(text: str) -> list[str]:
    return [each for each in _SENTENCE_END.split(text.strip()) if each]


def clauses(sentence: str) -> list[str]:
    """Return the parts of a sentence that could each be a question.

    >>> clauses("do overlaps count, and which way do I merge?")
    ['do overlaps count', 'which way do I merge?']
    """
    return [each for each in _CLAUSE_END.split(sentence) if each]


def features(text: str) -> set[str]:
    """Return a text's words, pairs of words and pieces of words, and the shapes of its examples."""
    text = text.lower().replace("’", "'")
    found = set(_shapes(text))
    text = _RUN.sub("aaa", _CALL.sub(lambda call: f"{call[0].partition('(')[0]} _call", text))
    words = re.findall(r"\w+|[?,.]|[<>=]+", text.replace("'", ""))
    found |= {f"w {word}" for word in words}
    found |= {f"p {first} {second}" for first, second in pairwise(["^", *words, "$"])}
    for word in (f"<{word}>" for word in words if len(word) > 2):
        found |= {word[i : i + size] for size in (3, 4, 5) for i in range(len(word) - size + 1)}
    for place in (place for place, word in enumerate(words) if word in _NEGATIONS):
        found |= {f"not {word[:5]}" for word in words[place + 1 : place + 1 + _NEGATED_WORDS]}
    return found


def _shapes(text: str) -> Iterator[str]:
    """Yield what an example shows whatever its letters are, such as three in a row counting two."""
    numbers = [_NUMBERS.get(word, word) for word in re.findall(r"\w+", text)]
    for run in _RUN.finditer(text):
        yield from (
            f"run {len(run[0]) - int(n)}" for n in numbers if n in ("1", "2", "3", "4", "5")
        )
    for cut in _CUT_RUN.finditer(text):
        first, *_, last = re.findall(r"[a-z]+", cut[0])
        yield f"cut {len(first)} {len(last)}"
    if _QUOTED.search(text):
        yield "quoted"
