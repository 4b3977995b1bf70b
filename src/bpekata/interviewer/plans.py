"""Tell a plan from a question. Stating a plan does not by itself reveal any rule."""

import re

from bpekata.interviewer.classifier import names, read
from bpekata.interviewer.clauses import clauses, is_question, sentences
from bpekata.interviewer.knowledge import Knowledge

PLAN = "plan"  # the name under which a subject lists its examples of plans

_NAMES_A_PLAN = re.compile(
    r"\b(?:(?:my|the|rough|game) (?:\w+ )?(?:plan|approach|idea|strategy|thinking|thought)|"
    r"my (?:instinct|inclination|intention|design|gut)|game plan|high level|big picture|"
    r"what im picturing|in my head is|i plan|im planning|plan is|"
    r"heres (?:what|how) (?:ill|im|i would|i will)|"
    r"(?:plan|approach|idea|outline|design|strategy)(?=:))\b"
)
_INTENDS = re.compile(
    r"\b(?:ill|i will|(?:^|(?<=[.,] )|(?<=so )|(?<=think ))id(?! (?:like|\d|of|is))|"
    r"i would(?! (?:like|love|feel|appreciate|imagine|expect|say|think))|"
    r"i want to|i wanna|i propose to|i would like to (?:start|begin|write)|i intend|"
    r"(?:im|i am|i was) (?:\w+ )?(?:going to|gonna|thinking(?! about the))|"
    r"^thinking|^(?:probably|maybe|leaning|starting|time to|next up)|im (?:leaning|tempted)|"
    r"^gonna|^going (?:to|with)|let me|lets|i (?:can|could) (?:just|keep|use)|thinking of|"
    r"^first\b.*\bthen)\b(?! (?:just )?(?:assume|ask|check|confirm|know|clarify|guess))"
)
_ANNOUNCES = re.compile(
    r"\b(?:ill|i will|going to|gonna|i propose|let me(?! (?:see|have|ask|get|know))|"
    r"^i would(?! like| love| feel| be| appreciate| find))\b"
)
_SOUNDS_LIKE_A_REQUEST = re.compile(
    r"\b(?:your (?:example|sample)|heres (?:what|how)|let me|where it goes wrong"
    r"|(?:until|unless) you \w+ me)\b"
)
_ASKS_TO_SEE = re.compile(
    r"\b(?:you|your|me|us|need|want|please|another|more|second|whys?|how|whats?|wheres?|appreciate|"
    r"mind|show|explain|walk|dont|cant)\b"
)
_WISHES = re.compile(r"\?|\b(?:would (?:like|love|help)|if i saw|lets|one example)\b")
_SEEKS_APPROVAL = re.compile(
    r"(?:(?:sounds?|seems?|that) (?:ok|okay|good|fine|right|reasonable|"
    r"sensible|sane|alright|work)\b[\w ]*|"
    r"(?:shall|can|may) i (?:go ahead|proceed|start|begin)|"
    r"on the right track|make sense to you|"
    r"[.,] (?:ok|okay|good|fine|reasonable|thoughts|any objections?|makes? sense|"
    r"happy with (?:that|this)|(?:ok|okay|fine|works?) (?:with|by|for) you))\W*$"
)
_ASKS_IN_PASSING = re.compile(r"\b(?:do|does|should|can) (?:i|we)\b")
# A statement with one of these asks for something, although it has no question mark.
_WANTS_AN_ANSWER = re.compile(
    r"\b(?:assum\w+|presum\w+|guess\w*|suppose|wonder\w*|curious|unsure|unclear|sure|know|"
    r"you|your|me|confirm\w*|question|take it|hope|allowed|should|whether|or|(?<!^)right|yes|"
    r"mind|(?:do|does|can) (?:the|i|we|they|it)|was|used|spent)\b"
)


def only_announces(text: str) -> bool:
    """Return whether a text says what the candidate will do, and asks for nothing to be shown."""
    asks_to_see = _ASKS_TO_SEE.search(_SOUNDS_LIKE_A_REQUEST.sub("", text))
    return bool(_ANNOUNCES.search(text) or _NAMES_A_PLAN.search(text)) and not asks_to_see


def speaks_to_the_interviewer(text: str) -> bool:
    """Return whether a text asks for something, as a remark to oneself does not."""
    return is_question(text) or bool(_WISHES.search(text) or _ASKS_TO_SEE.search(text))


def states_a_plan(text: str, topics: list[str], subject: Knowledge) -> bool:
    """Return whether a plain text, in which these topics were found, describes an approach."""
    steps = {match[0][:5] for match in subject.steps.finditer(text)}
    if _NAMES_A_PLAN.search(text) and steps:
        return True
    others = [topic for topic in topics if topic != PLAN]
    if names(PLAN, text, subject) and not any(topic in subject.rules for topic in others):
        return True
    # "I'll merge from the left" is an assumption about one topic, not yet a plan.
    needed = 1 if not others else 4 if any(topic in subject.rules for topic in others) else 2
    if _INTENDS.search(text) or _SEEKS_APPROVAL.search(text):
        return len(steps) >= needed or topics == [PLAN]
    is_told = not (
        _ASKS_IN_PASSING.search(text)
        or any(is_question(sentence.rstrip("?")) for sentence in sentences(text))
    )
    if is_told and (topics == [PLAN] or (not others and len(steps) >= 3)):
        return True
    is_remark = is_told and "?" not in text and not _WANTS_AN_ANSWER.search(text)
    return is_remark and len(steps) >= 2 and all(topic in subject.facts for topic in others)


def raised_by_a_plan(
    text: str, topics: list[str], claimed: list[str], subject: Knowledge
) -> list[str]:
    """Return the topics that a plan asks about, assumes something about, or gets wrong."""
    parts = [clause for sentence in sentences(text) for clause in clauses(sentence)]
    questions = [part for part in parts if is_question(part) and not _INTENDS.search(part)]
    asked = [topic for question in questions for topic in read(question, subject).topics]
    wrong = [fact for fact, words in subject.corrections.items() if words.search(text)]
    return [*dict.fromkeys([*(t for t in topics if t in asked or t in claimed), *wrong])]
