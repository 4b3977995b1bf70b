"""Find the arguments of a call in what a candidate says: texts, a threshold, and lists of ids."""

import ast
import re
import warnings
from typing import NamedTuple

QUOTED = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'(?!\w)|`[^`(]*`)"""
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905
NUMBER = rf"(?:-?\d{{1,9}}(?!\d|\.\d)|(?:{'|'.join(_NUMBER_WORDS)})\b)"
THRESHOLD_NAME = r"(?:th?resh\w*|thr\b|min\w* (?:count|freq\w*)|cut-?off|vocab(?:ulary)?[ _-]?size)"

_LINKS = r"(?:of|is|was|were|be|to|at|as|set|high|low|only|just|raised|lowered|a|equals?|now)"
_THRESHOLD = re.compile(
    rf"(?i)\b{THRESHOLD_NAME}[\s=:]*(?:{_LINKS}\s+){{0,4}}(?P<after>{NUMBER})"
    rf"|(?<!\w)(?P<before>{NUMBER})\s+(?:as|for)\s+(?:the|a|my)\s+{THRESHOLD_NAME}"
)
# One number alone is an id only after these words. Elsewhere it counts something: "two pairs".
_BEFORE_ONE_ID = re.compile(
    r"(?i)(?:\b(?:id|decod\w*|just|only(?: an?)?|and|about|of|number)\s+|\[\s*)$"
)
_ID = rf"(?<![\w.-])(?:-?\d{{1,18}}(?!\w|\.\d)|(?:{'|'.join(_NUMBER_WORDS)})\b)"
_ID_LIST = re.compile(rf"(?i){_ID}(?:(?:\s*,\s*|\s+)(?:and\s+)?(?:then\s+|followed by\s+)?{_ID})*")
_SPELLED_RUN = re.compile(  # "three a's and then a b", or "four times the letter b"
    rf"(?i)\b(?P<length>{NUMBER}) (?:times the letter )?(?P<letter>[a-z])(?:'s|(?<=letter .))\b"
    r"(?:,? (?:and then|and|then|followed by) (?:an?|one) (?P<last>[a-z])\b)?"
)
_LETTER_BY_LETTER = re.compile(r"(?<![\w'\"])(?:[a-z] ){2,}[a-z](?![\w'\"])")  # a b a b
_NAMED_LETTER = re.compile(
    r"(?i)\b(?:(?:letter|character) (?P<named>[a-z])|(?P<encoded>[b-hj-z])(?= encode))\b"
)
_WRITTEN = re.compile(rf"(?<!\w)(?<!\w')(?:{QUOTED}|\w+)")  # not the end of "I'll"
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
_MAX_WORD_CHARS = 30  # Anything with more letters is not an English word.
_FAVOURITES = {"banana", "bandana", "hello", "mississippi", "abracadabra", "cab"}
_WORDS = {
    "a",
    "add",
    "bad",
    "dad",
    "be",
    "bed",
    "added",
    "dead",
    "did",
    "see",
    "too",
    "all",
    "oov",
}
# In quotes, these are the question's own words and no sample.
_CITED = re.compile(
    r"(?i)(?:most )?frequent|reach\w*|adjacent(?: pairs?)?|lexicographic\w*(?: order)?|threshold"
    r"|single characters|embedding|ids|merges|train|encode|decode|continue|raise"
)


class Sample(NamedTuple):
    """A text to try, and where in the utterance it stands."""

    start: int
    end: int
    text: str


def with_straight_quotes(utterance: str) -> str:
    return utterance.translate(_STRAIGHT_QUOTES)


def samples(utterance: str) -> list[Sample]:
    """Return the texts that are in quotes, look made up, or are spelled out.

    >>> [each.text for each in samples("Is it 'to be', abab, or three x's?")]
    ['to be', 'abab', 'xxx']
    """
    utterance = with_straight_quotes(utterance)
    found = [
        Sample(*match.span(), text)
        for match in _WRITTEN.finditer(utterance)
        if (text := text_of(match[0])) is not None and not _CITED.fullmatch(text)
    ]
    for run in _SPELLED_RUN.finditer(utterance):
        text = run["letter"] * min(number(run["length"]), 1000) + (run["last"] or "")
        found.append(Sample(*run.span(), text))
    for letters in _LETTER_BY_LETTER.finditer(utterance):
        if not any(each.start <= letters.start() < each.end for each in found):
            found.append(Sample(*letters.span(), letters[0].replace(" ", "")))
    named = _NAMED_LETTER.finditer(utterance)
    return sorted(found) or [Sample(*m.span(), m["named"] or m["encoded"]) for m in named]


def stated_threshold(utterance: str) -> int | None:
    """Return the threshold that an utterance gives a value.

    >>> stated_threshold("Let the threshold be three."), stated_threshold("with 2 as the cutoff")
    (3, 2)
    """
    match = _THRESHOLD.search(utterance)
    return number(match["after"] or match["before"]) if match else None


def id_lists(utterance: str) -> list[tuple[int, int, tuple[int, ...]]]:
    """Return each run of numbers, after its start and its end.

    >>> id_lists("ids three and zero, on that one")
    [(4, 18, (3, 0))]
    """
    return [
        (*match.span(), tuple(number(each) for each in re.findall(_ID, match[0].lower())))
        for match in _ID_LIST.finditer(utterance)
        if not re.fullmatch(r"\w+", match[0]) or _BEFORE_ONE_ID.search(utterance[: match.start()])
    ]


def text_of(written: str) -> str | None:
    """Return the text that was meant, or None for an ordinary word, as in "encode returns"."""
    if written[0] in "'\"":
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # Python warns of an escape such as \d.
                return str(ast.literal_eval(written))
        except (SyntaxError, ValueError):
            return written[1:-1]
    if written[0] == "`":
        return written[1:-1]
    return written if _looks_made_up(written.lower()) else None


def number(written: str) -> int:
    word = written.lower()
    return _NUMBER_WORDS.index(word) if word in _NUMBER_WORDS else int(word)


def _looks_made_up(word: str) -> bool:
    """Return whether a word without quotes is a sample text, such as abab, and not English."""
    # Numbers and fillers, such as 1000 and hmmm, are not sample texts.
    if word in _WORDS or re.fullmatch(r"\d+|h*[aeu]*[hmr]+|[sn]?o+h*|ha", word):
        return False
    if len(word) > _MAX_WORD_CHARS:
        return True
    return word in _FAVOURITES or bool(
        re.fullmatch(r"[a-dx-z]{2,}(?<!by)(?<!day)|(\w+)\1+\w?|\w*(\w)\2\2\w*|abc\w*", word)
    )
