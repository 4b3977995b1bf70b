"""Find the rule that a candidate assumes something about, and say yes or no."""

import re
from collections.abc import Sequence

from bpekata.interviewer.claims import asks_openly, assumption
from bpekata.interviewer.classifier import points_to, read
from bpekata.interviewer.clauses import plain
from bpekata.interviewer.knowledge import Claim
from bpekata.interviewer.plans import states_a_plan
from bpekata.interviewer.replies import Brief, Reply

_BRIEF = 8  # words; "I'd go with the smaller tuple" sounds like a plan, but is one assumption


def rule_assumed_in_a_case(utterance: str, brief: Brief) -> str | None:
    """Return the rule in a statement such as "in 'cab', c gets 0", which asks for no example."""
    text = plain(utterance)
    if asks_openly(text) or re.search(r"\b(?:train|encode|decode) ?\(", text):
        return None
    raised = read(text, brief.subject).topics
    rules = [
        rule
        for rule in brief.values
        if rule in raised
        or any(c.says.search(text) for c in _computed_claims(brief, rule, utterance))
    ]
    is_alone = len(rules) == 1 and set(raised) <= {*rules, *brief.subject.arguments}
    return rules[0] if is_alone and verdict_on(utterance, rules[0], brief)[0] is not None else None


def verdict_on(utterance: str, rule: str, brief: Brief) -> tuple[bool | None, str]:
    """Return whether an assumption about a rule holds, and the words that say so."""
    computed = _computed_claims(brief, rule, utterance)
    assumed = assumption(plain(utterance), rule, brief.subject, computed)
    if assumed is None or any(brief.values[rule] in claim.unsure for claim in computed):
        return None, ""
    if brief.values[rule] in assumed.holds:
        return True, "Yes, that is right." if assumed.negated else "Yes."
    return False, "No, that is not so." if assumed.negated else "No."


def _computed_claims(brief: Brief, rule: str, utterance: str) -> list[Claim]:
    return brief.worker.claims(rule, utterance) if brief.worker else []


def is_claimed(topic: str, utterance: str, brief: Brief) -> bool:
    if topic not in brief.values:
        return False
    claims = [*_computed_claims(brief, topic, utterance), *brief.subject.claims.get(topic, [])]
    return any(claim.says.search(plain(utterance)) for claim in claims)


def last_rule_assumed(
    utterance: str, topics: list[str], earlier: Sequence[Reply], brief: Brief
) -> list[str]:
    """Return the rule just discussed, if a text makes a claim about it and points nowhere else."""
    last = earlier[-1].topics if earlier and not earlier[-1].example else []
    if len(last) != 1 or not is_claimed(last[0], utterance, brief):
        return []
    text = plain(utterance)
    moves_on = any(points_to(topic, text, brief.subject) for topic in topics if topic != last[0])
    is_plan = len(text.split()) > _BRIEF and states_a_plan(text, topics, brief.subject)
    return [] if moves_on or is_plan else last
