"""Take an answer to a spoken question. The mock and the quiz both use this.

No miss is recorded on a guess. An answer that reads as right is right. Any other is wrong only if
it is in the plain form, or if it was read back and the candidate confirmed it.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from bpekata.errors import InputError
from bpekata.interviewer import complexity
from bpekata.interviewer.questions import Heard, Question

LIST_IDS = "List the ids in order, such as 7, 8, 9"

_YES = re.compile(
    r"(?i)\W*(?:y|yes|yeah|yep|yup|correct|right|that'?s (?:right|it))\b[^\d(\[]{0,25}"
)
_NO = re.compile(r"(?i)\W*(?:n|no|nope|not quite)\W*")
_SKIP = re.compile(r"(?i)\W*(?:skip|pass)(?: it| this(?: one)?)?(?:,? please)?\W*")
# Speech has no question marks, but a question still has its verb before its subject.
_OPENS_A_QUESTION = re.compile(
    r"(?i)\W*(?:(?:so|ok|okay|um+|uh+|hmm+|wait|sorry|and|but)\W+)*"
    r"(?:(?:what|which|how)(?: \w+)? )?(?:do|does|did|is|are|can|could|should|shall|may|would|am)"
    r" (?:i|you|we|it|that|this|there|the|n|m)\b"
)
# "Is it quadratic?" and "Quadratic, I think?" are answers, if hesitant ones.
_GUESS = re.compile(r"(?i)\W*(?:is|would) it\b")
_NUMBER_WORDS = "zero one two three four five six seven eight nine".split()  # noqa: SIM905
_SPELLED = re.compile(rf"(?i)\b(?:{'|'.join(_NUMBER_WORDS)})\b")
_NUMBER = r"-?\d{1,9}"
_LIST = re.compile(rf"{_NUMBER}(?:(?:[\s,]|\b(?:and|then|finally|a)\b)+{_NUMBER})+")


@dataclass(frozen=True)
class Taken:
    """What became of some words. Only "right", "wrong", "spoken" and "skip" end the question."""

    kind: Literal["right", "wrong", "spoken", "skip", "read back", "question"]
    heard: str = ""  # the answer in its plain form, if it was read back

    @property
    def read_back(self) -> str:
        return f"I heard {self.heard}. Is that your answer? Say yes, or give it again."


def take(question: Question, seed: int, text: str, read_back: str | None = None) -> Taken:
    """Take an answer. `read_back` is what the candidate was last asked to confirm.

    Words that are neither an answer nor a question raise InputError, whose message asks again.
    """
    if _SKIP.fullmatch(text):
        return Taken("skip")
    if question.points:
        return Taken("question" if is_a_question(text) else "spoken")
    heard, how = _read(question, seed, text)
    if read_back and _YES.fullmatch(text) and not heard:
        return Taken("wrong", read_back)
    is_hesitant = _GUESS.match(text) or not _OPENS_A_QUESTION.match(text)
    is_a_guess = heard and (heard.is_plain or (heard.is_right and is_hesitant))
    if is_a_question(text) and not is_a_guess:
        return Taken("question")
    if heard and (heard.is_right or (heard.is_plain and not is_a_question(text))):
        return Taken("right" if heard.is_right else "wrong")
    if heard:
        return Taken("read back", heard.plain_form)
    lead = (
        "Then I misheard"
        if read_back and _NO.fullmatch(text)
        else "I could not read one answer in that"
    )
    raise InputError(f"{lead}. {how}. To move on, say `skip`")


def is_a_question(text: str) -> bool:
    return text.rstrip().endswith("?") or bool(_OPENS_A_QUESTION.match(text))


def _read(question: Question, seed: int, text: str) -> tuple[Heard | None, str]:
    """Return the answer in a text, and how to write one."""
    if question.exercise:
        made = question.exercise(seed)
        return made.read(text), made.how
    choices = question.choices or {}
    listed = ", ".join(f"{letter}) {formula}" for letter, formula in choices.items())
    how = f"What is the time in all? Give it in n and m, or as one letter: {listed}"
    return complexity.read(text, question.accepts, choices), how


def read_ids(right: list[int], text: str) -> Heard | None:
    """Read the last list in a text, or else all of its numbers.

    >>> read_ids([3, 3, 1, 0], "bc=3, b=1, a=0, so [3, 3, 1, 0]")
    Heard(plain_form='`[3, 3, 1, 0]`', is_right=True, is_plain=False)
    """
    in_digits = _SPELLED.sub(lambda word: str(_NUMBER_WORDS.index(word[0].lower())), text)
    # "One" may be a number, or a part of "the longest one", so both readings are tried.
    readings = [_ids_in(each) for each in (in_digits, text)]
    ids = right if right in readings else readings[len(readings[0]) < 2]
    is_plain = not re.search(r"[^\d\s,.\[\]()-]", text)
    return Heard(f"`{ids}`", ids == right, is_plain) if ids else None


def _ids_in(text: str) -> list[int]:
    lists = [each for each in _LIST.findall(text) if len(re.findall(_NUMBER, each)) > 2]
    return [int(number) for number in re.findall(_NUMBER, lists[-1] if lists else text)]


def ticked(question: Question, words: Iterable[str]) -> list[int]:
    """Return the numbers of the key points that some words name: "1 3", "1,2", "all" or "none"."""
    said = " ".join(words).lower().replace(",", " ").split()
    numbers = range(1, len(question.points) + 1)
    if said in (["all"], ["none"], ["0"]):
        return list(numbers) if said == ["all"] else []
    if not said or not set(said) <= set(map(str, numbers)):
        raise InputError(f"tick the points by number, from 1 to {numbers[-1]}, or say all or none")
    return sorted(set(map(int, said)))
