"""Tell a plan from a question. Stating a plan does not by itself reveal any rule."""

import re

from bpekata.interviewer.classifier import read
from bpekata.interviewer.clauses import clauses, is_question, sentences
from bpekata.interviewer.subject import Subject

PLAN = "plan"  # the name under which a subject lists its examples of plans

_NAMES_A_PLAN = re.compile(
    r"\b(?:(?:my|the|rough|game) (?:\w+ )?(?:plan|approach|idea|strategy|thinking|thought)|"
    r"i plan|im planning|plan is|(?:plan|approach)(?=:))\b"
)
_INTENDS = re.compile(
    r"\b(?:ill|i will|(?:^|(?<=[.,] )|(?<=so )|(?<=think ))id(?! (?:like|\d|of|is))|i would|"
    r"i want to|i intend|(?:im|i am|i was) (?:\w+ )?(?:going to|gonna|thinking(?! about the))|"
    r"^gonna|^going (?:to|with)|let me|lets|i (?:can|could) (?:just|keep|use)|thinking of|"
    r"^first\b.*\bthen)\b(?! (?:just )?(?:assume|ask|check|confirm|know|clarify|guess))"
)
_SEEKS_APPROVAL = re.compile(
    r"(?:(?:sounds?|seems?|that) (?:ok|okay|good|fine|right|reasonable|"
    r"sensible|alright|work)\b[\w ]*|"
    r"[.,] (?:good|fine|reasonable|thoughts|any objections|makes? sense))\W*$"
)


def states_a_plan(text: str, topics: list[str], subject: Subject) -> bool:
    """Return whether a plain text, in which these topics were found, describes an approach."""
    steps = {match[0][:5] for match in subject.steps.finditer(text)}
    if _NAMES_A_PLAN.search(text) and steps:
        return True
    others = [topic for topic in topics if topic != PLAN]
    # "I'll merge from the left" is an assumption about one topic, not yet a plan.
    needed = 1 if not others else 4 if any(topic in subject.rules for topic in others) else 2
    if _INTENDS.search(text) or _SEEKS_APPROVAL.search(text):
        return len(steps) >= needed or topics == [PLAN]
    is_told = not any(is_question(sentence.rstrip("?")) for sentence in sentences(text))
    return is_told and (topics == [PLAN] or (not others and len(steps) >= 3))


def raised_by_a_plan(
    text: str, topics: list[str], claimed: list[str], subject: Subject
) -> list[str]:
    """Return the topics that a plan asks about, assumes something about, or gets wrong."""
    parts = [clause for sentence in sentences(text) for clause in clauses(sentence)]
    questions = [part for part in parts if is_question(part) and not _INTENDS.search(part)]
    asked = [topic for question in questions for topic in read(question, subject).topics]
    wrong = [fact for fact, words in subject.corrections.items() if words.search(text)]
    return [*dict.fromkeys([*(t for t in topics if t in asked or t in claimed), *wrong])]
