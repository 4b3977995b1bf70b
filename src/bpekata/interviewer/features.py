"""Cut what a candidate says into sentences, and turn a text into the features that are learned."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

_SENTENCE_END = re.compile(r"(?<=[?!;])\s+|(?<=\w\w\.)\s+|\s*\n\s*")
_CLAUSE_END = re.compile(
    r",? (?:and )?(?:also|plus),? |(?<=\w\w)(?:, (?:and |but )?| and )(?=\w+ \w+ \w+)"
)
_CALL = re.compile(r"\b\w+\(\s*b?['\"\[][^()]*\)")  # with its arguments written out
_QUOTED = re.compile(r"""(?<!\w)(['"`])[^'"`]{0,30}\1(?!\w)""")
_RUN = re.compile(r"\b([a-z])\1{2,}\b")  # aaa
_CUT_RUN = re.compile(r"\b([a-z])\1?(?:[\s,'\"\[\]]+\1\1?\b)+")  # aa a
_NUMBERS = {"once": "1", "one": "1", "twice": "2", "two": "2", "three": "3", "four": "4"}
_NEGATIONS = {"not", "no", "never", "dont", "wont", "doesnt", "isnt", "cant", "instead", "than"}
_ENDS_A_NEGATION = {",", ".", "?", "but", "so", "just", "$"}
_SMALL_WORDS = {
    *"? , . i im ill ive id me my we you your it its that thats this there".split(),  # noqa: SIM905
    *"do does is are was can could should would will what whats which how why if or".split(),  # noqa: SIM905
    *"so now ok okay let hmm um wait right yes assume guess need going just then".split(),  # noqa: SIM905
}
_NEGATED_WORDS = 5


def sentences(text: str) -> list[str]:
    return [each for each in _SENTENCE_END.split(text.strip()) if each]


def clauses(sentence: str) -> list[str]:
    """Return the parts of a sentence that could each be a question.

    >>> clauses("do overlaps count, and which way do I merge?")
    ['do overlaps count', 'which way do I merge?']
    """
    return [each for each in _CLAUSE_END.split(sentence) if each]


def features(text: str) -> dict[str, int]:
    """Return a text's words, pairs of words and pieces of words, and the shapes of its examples.

    Each comes with -1 if it is negated, and otherwise with 1.

    >>> found = features("I won't skip them, I count them")
    >>> found["w skip"], found["w count"]
    (-1, 1)
    """
    text = text.lower().replace("’", "'")
    found = dict.fromkeys(_shapes(text), 1)
    text = _RUN.sub("aaa", _CALL.sub(lambda call: f"{call[0].partition('(')[0]} _call", text))
    words = re.findall(r"\w+|[?,.]|[<>=]+", text.replace("'", ""))
    # The small words alone show whether it is a question, whatever it is about.
    outline = ["^", *(word if word in _SMALL_WORDS else "_" for word in words), "$"]
    outline = [word for word, _ in groupby(outline)]
    found |= {f"o {' '.join(outline[i : i + n])}": 1 for n in (2, 3) for i in range(len(outline))}
    found["asked" if "?" in words else "said"] = 1
    negated = 0  # how many more words a negation reaches
    for before, word in pairwise(["^", *words, "$"]):
        negated = 0 if word in _ENDS_A_NEGATION else negated
        marked = f"<{word}>" if len(word) > 2 else ""
        pieces = [marked[i : i + n] for n in (3, 4, 5) for i in range(len(marked) - n + 1)]
        for feature in [f"w {word}", f"p {before} {word}", *pieces]:
            found.setdefault(feature, -1 if negated else 1)
        negated = _NEGATED_WORDS if word in _NEGATIONS else max(negated - 1, 0)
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
