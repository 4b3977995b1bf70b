"""Cut what a candidate says into sentences and clauses, and put it into a plain form."""

import re

_ASKS = (
    r"(?:what|whats|which|how|who|when|where|why|whether|do|does|did|is|are|can|could|should|"
    r"shall|will|would|may|must|am|any)"
)
_FILLER = r"(?:(?:so|ok|okay|and|also|but|um+|uh+|hmm+|oh|well|then|now|wait|sorry|plus)\W+)*"
_SENTENCE_END = re.compile(r"(?<=[?!;])\s+|(?<=\.)(?<!e\.g\.)(?<!i\.e\.)(?<!vs\.)\s+|\s*\n\s*")
_CLAUSE_END = re.compile(
    rf"""
      ,?\s+(?:and\s+)?(?:also|plus|secondly|lastly|finally|as\ well\ as|oh\ and)\b,?\s+
    | ,\s+(?:and|but|then)\s+
    | \s+and\s+(?=(?:{_ASKS}|if|for|on|that|about|i|ill|im|then)\b)
    | ,\s+(?={_ASKS}\b(?!\ (?:we|it|they|i)\W*$))
    | \s+(?=(?:what\ about|what\ if|how\ about|how\ (?:do|are|should))\b)
    | \s+[+&/]\s+(?=\w{{4}}|{_ASKS}\b)
    | \s+\(?[1-4][).]\s+(?=[a-z]{{2}})
    """,
    re.VERBOSE,
)
_NUMBERS = ["three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_RUN_LENGTHS = {word: number for number, word in enumerate(_NUMBERS, 3)}
_SPELLED_RUN = re.compile(  # "five ks", or "4 identical letters"
    rf"\b(?P<length>{'|'.join(_RUN_LENGTHS)}|[3-9]) (?:consecutive |straight )?"
    r"(?:(?P<letter>[b-hj-tv-z])s\b|as\b(?! (?:a|the|well)\b)|(?P<single>[a-z])(?= in a row)"
    r"|in a row|(?:identical|equal|repeated|of the same) (?:letter|char|token|symbol)\w*)"
)
_LISTED_RUN = re.compile(r"\b([a-z])(?:(?: \1){2,}|(?:, ?\1){2,}(?=\]))\b")  # a a a, or [a, a, a]
# Without its apostrophe, "I'd" would read as a token's id.
_I_WOULD = re.compile(r"\bi['’]d\b|\bid(?= (?:like to|imagine|guess|assume|say|rather|think)\b)")
# A comma or an "and" between the items of a list, but not the comma of a pair such as (a, b).
_LIST_BREAK = re.compile(r",\s+(?![^(\[]*[)\]])(?:and\s+)?|\s+and\s+|:\s+")


def plain(text: str) -> str:
    """Return a text in lower case, without quotes, and with spaces for hyphens.

    >>> plain("Isn't it  left-to-right?")
    'isnt it left to right?'
    """
    text = _I_WOULD.sub("i would", text.lower())
    text = re.sub(r"['‘’\"`“”]", "", text)
    text = re.sub(r"(?<=[a-z0-9])[-_](?=[a-z])", " ", text)
    text = re.sub(r"\s+[-–]+\s+|\s*—\s*", ", ", text)
    text = re.sub(r"\bde duplicat", "deduplicat", re.sub(r"\bi ds\b", "ids", text))
    text = _LISTED_RUN.sub(lambda run: run[1] * run[0].count(run[1]), text)
    text = re.sub(r"\ba (?:triple letter|run of three(?=,|\W*$| as| is| counts))", "aaa", text)
    text = _SPELLED_RUN.sub(_written_out, text)
    return re.sub(r"[^\S\n]+", " ", text).strip()


def _written_out(run: re.Match[str]) -> str:
    letter = run["letter"] or run["single"] or "a"
    return letter * (_RUN_LENGTHS.get(run["length"]) or int(run["length"]))


def with_runs_named(text: str) -> str:
    """Return a plain text in which any run of one letter reads the same.

    >>> with_runs_named("does zzz hold zz twice")
    'does _run hold _two twice'
    """
    text = re.sub(r"\b(?!hmm|umm|uhh|ohh|ahh)[a-z]*([a-z])\1{2,}[a-z]*\b", "_run", text)
    return " ".join(re.sub(r"\b([a-z])\1\b", "_two", text).split())


def sentences(text: str) -> list[str]:
    return [each for each in _SENTENCE_END.split(text) if each]


def clauses(sentence: str) -> list[str]:
    """Return the parts of a plain sentence that could each be a question.

    >>> clauses("do overlaps count, and which way do i merge?")
    ['do overlaps count', 'which way do i merge?']
    """
    return [each for each in _CLAUSE_END.split(sentence) if each]


def list_items(clause: str) -> list[str]:
    """Return the items of a clause such as "ties, overlaps and ids"."""
    return [each for each in _LIST_BREAK.split(clause) if each]


def is_question(clause: str) -> bool:
    return clause.endswith("?") or bool(re.match(rf"{_FILLER}{_ASKS}\b", clause))
