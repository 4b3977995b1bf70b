"""Reply to whatever a candidate says. Nothing here knows which question is being asked."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bpekata.interviewer.classifier import hints_at, names, points_to, read
from bpekata.interviewer.clauses import clauses, is_question, plain, sentences
from bpekata.interviewer.knowledge import Knowledge
from bpekata.interviewer.plans import (
    PLAN,
    only_announces,
    raised_by_a_plan,
    speaks_to_the_interviewer,
    states_a_plan,
)
from bpekata.interviewer.replies import Brief, Reply, Request
from bpekata.interviewer.spelling import corrected
from bpekata.interviewer.verdicts import (
    is_claimed,
    last_rule_assumed,
    rule_assumed_in_a_case,
    verdict_on,
)
from bpekata.text import clip, plural

_AGAIN = "I did not follow that. Could you put it another way?"
_GO_AHEAD = "Go ahead with that plan. It settles no detail that you have not asked me about."
_NO_EXAMPLES = "I have no other example to work through. Ask me about the case you have in mind."

# These are kinds of request, and are never reported as topics.
_STEPS, _ANOTHER, _THANKS = "walkthrough", "another-example", "thanks"

_FOLLOWS_ON = re.compile(r"(?:ok\w*\W+)?(?:and|so|but|then|even|what if|same)\b")
_POINTS_BACK = re.compile(
    r"\b(?:(?:what|how)\b.*\b(?:that (?:case|one)|those|there|then)|(?:call|put|count|make) that)\b"
)

# Just after an example, few words are enough to ask for its working, or for another one.
_PUZZLED = re.compile(
    r"\b(?:how so|how come|why|huh|confus\w+|surpris\w+|slower|slowly|explain|"
    r"(?:had|got|get|expected) something (?:else|different)|dont (?:get|see|follow))\b"
)
_ONCE_MORE = re.compile(r"\b(?:again|more|another|next|keep going)(?: one| please| pls)?\W*$")


def reply(utterance: str, brief: Brief, earlier: Sequence[Reply], seconds_left: float) -> Reply:
    """Return the reply to an utterance. The same arguments always give the same reply."""
    said = _reply(utterance, brief, earlier, seconds_left)
    if not said.topics and earlier and _completes(utterance, earlier[-1]):
        both = f"{earlier[-1].question.rstrip('. ')}. {utterance}"
        together = _reply(both, brief, earlier[:-1], seconds_left)
        said = together if together.topics or together.example else said
    return replace(said, question=utterance)


def _completes(utterance: str, last: Reply) -> bool:
    """Return whether this is like "What do you want then?", after a remark that set the scene."""
    sets_a_scene = "?" not in last.question and last.agrees is None and not last.plan
    return sets_a_scene and bool(_POINTS_BACK.search(plain(utterance)))


def _reply(utterance: str, brief: Brief, earlier: Sequence[Reply], seconds_left: float) -> Reply:
    worker, utterance = brief.worker, corrected(utterance, brief.subject)
    text = plain(worker.without_calls(utterance) if worker else utterance)
    text = text.replace("§", "_training")
    reading = read(text, brief.subject)
    steps, another = _requests(text, reading.topics, earlier, brief.subject)
    is_vague = set(reading.topics) <= {_STEPS, _ANOTHER, *brief.subject.arguments}
    worked = worker.work(utterance, earlier, Request(steps, another, is_vague)) if worker else None
    topics = [topic for topic in reading.topics if topic not in (_STEPS, _ANOTHER, _THANKS, PLAN)]
    if (worked or not topics) and (rule := rule_assumed_in_a_case(utterance, brief)):
        agrees, verdict = verdict_on(utterance, rule, brief)
        answer = f"{verdict} {_answer(rule, plain(utterance), brief, seconds_left)}"
        return Reply(answer, [rule], brief.values[rule], agrees)
    if worked and worked.example:
        topics = _asked_beside_an_example(text, topics, brief.subject, another)
    assumed = [] if worked else last_rule_assumed(utterance, topics, earlier, brief)
    plan = not (worked or assumed) and states_a_plan(text, reading.topics, brief.subject)
    if assumed:
        topics = assumed
    elif plan:
        claimed = [topic for topic in topics if is_claimed(topic, utterance, brief)]
        topics = raised_by_a_plan(text, topics, claimed, brief.subject)
    elif (reading.is_hunch or not topics) and not worked:
        topics = _topic_followed_up(text, earlier, brief.subject) or topics

    said = [_answer(topic, text, brief, seconds_left) for topic in topics]
    agrees = None
    rules = [topic for topic in topics if topic in brief.values]
    if len(rules) == 1 and not worked and (plan or len(topics) == 1):
        agrees, verdict = verdict_on(utterance, rules[0], brief)
        said[topics.index(rules[0])] = f"{verdict} {said[topics.index(rules[0])]}".strip()
    if worked:
        said.insert(0, worked.answer)
        topics = [*dict.fromkeys([*topics, *worked.topics])]
    elif steps or another:
        said.append(_NO_EXAMPLES)
    if plan:
        said.append(_GO_AHEAD if agrees is not False else "Allow for that, and go ahead.")
    if not said and _THANKS in reading.topics:
        return Reply("Take your time.")
    if not said:
        return Reply(_AGAIN, understood=False)
    if not plan and not worked:
        said += [
            f'I did not follow "{clip(each, 60)}" Put that another way.' for each in reading.unclear
        ]
    return Reply(
        "\n".join(said),
        topics,
        value=brief.values.get(topics[0]) if topics else None,
        agrees=agrees,
        example=worked.example if worked else None,
        plan=plan,
        worked=worked.worked if worked else [],
    )


def _requests(
    text: str, topics: list[str], earlier: Sequence[Reply], subject: Knowledge
) -> tuple[bool, bool]:
    """Return whether a text asks for the working, and whether it asks for a new example."""
    if only_announces(text):
        return False, False
    if earlier and earlier[-1].example:
        if _PUZZLED.search(text) and not any(points_to(each, text, subject) for each in topics):
            return True, False
        if not topics:
            return False, bool(_ONCE_MORE.search(text))
    # Working an example gives rules away, so a mere likeness to such a request is not enough.
    has_cue = hints_at if speaks_to_the_interviewer(text) else points_to
    asked = [each for each in topics if has_cue(each, text, subject)]
    return _STEPS in asked, _ANOTHER in asked


def _answer(topic: str, text: str, brief: Brief, seconds_left: float) -> str:
    if topic == "time":
        return _time_left(seconds_left)
    if topic == "repeat":
        return brief.prompt
    if topic in brief.values:
        own_case = brief.worker.illustration(topic, text) if brief.worker else ""
        parts = [brief.subject.rules[topic].answers[brief.values[topic]], own_case]
    else:
        parts = [brief.facts[topic]]
    return " ".join(filter(None, [*parts, brief.asides.get(topic)]))


def _time_left(seconds: float) -> str:
    if seconds <= 0:
        return "Time is up. You may go on, but only what you saved in time counts."
    if seconds < 60:
        return "You have less than a minute left."
    return f"You have {plural(round(seconds / 60), 'minute')} left."


def _topic_followed_up(text: str, earlier: Sequence[Reply], subject: Knowledge) -> list[str]:
    """Return the last topic again, for a question such as "and if those are the same too?"."""
    if not earlier or earlier[-1].example or len(earlier[-1].topics) != 1:
        return []
    [topic] = earlier[-1].topics
    claimed = any(claim.says.search(text) for claim in subject.claims.get(topic, []))
    goes_on = _FOLLOWS_ON.match(text) and re.search(r"\b(?:too|as well|also|there|then)\W*$", text)
    asks_on = _FOLLOWS_ON.match(text) and is_question(text) and not read(text, subject).topics
    return [topic] if topic in subject.rules and (claimed or goes_on or asks_on) else []


def _asked_beside_an_example(
    text: str, topics: list[str], subject: Knowledge, another: bool
) -> list[str]:
    """Return the topics that are raised in clauses of their own, and not just by the example."""
    if another:  # "An example with a tie?" asks for that rule.
        return [topic for topic in topics if topic in subject.rules or len(sentences(text)) > 1]
    others = [c for each in sentences(text) for c in clauses(each) if "_training" not in c]
    readings = [read(clause, subject).topics for clause in others]
    if "_training" not in text:  # "And with threshold 1?" is all about the example.
        topics = [topic for topic in topics if topic not in subject.arguments]
        if len(others) == 1:
            return []
    own = [topic for found in readings if _STEPS not in found for topic in found]
    return [topic for topic in topics if topic in own or names(topic, text, subject)]
