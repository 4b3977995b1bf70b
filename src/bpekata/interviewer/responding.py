"""Reply to intents. This reads no English, and takes every fact from the brief and the oracle.

A yes or a no says which reading it is for, so a reply is true even if the candidate was misread.
"""

from collections.abc import Sequence
from dataclasses import replace

from bpekata.interviewer import intents as i
from bpekata.interviewer.replies import Brief, Reply
from bpekata.markdown import escaped
from bpekata.text import clip, plural

_NO_EXAMPLE = "I have no other example to work through. Ask me about the case you have in mind."
_NOTED = "Noted. Try it on the example before you submit."


def respond(intents: Sequence[i.Intent], brief: Brief) -> Reply:
    """Return one reply to all the intents of an utterance."""
    replies = [_respond(intent, brief) for intent in intents]
    topics = list(dict.fromkeys(topic for each in replies for topic in each.topics))
    verdicts = [each.agrees for each in replies if each.agrees is not None]
    return Reply(
        "\n".join(dict.fromkeys(each.answer for each in replies)),
        topics,
        value=brief.values.get(topics[0]) if topics else None,
        agrees=verdicts[0] if len(verdicts) == 1 else None,
        example=next((each.example for each in replies if each.example), None),
        plan=any(each.plan for each in replies),
        understood=any(each.understood for each in replies),
        worked=[note for each in replies for note in each.worked],
    )


def _respond(intent: i.Intent, brief: Brief) -> Reply:
    worker, earlier = brief.conversation.worker, brief.conversation.earlier
    match intent:
        case i.AsksAbout(topic="edge-cases"):
            return _edge_cases(brief)
        case i.AsksAbout(topic=topic):
            return Reply(_answer(topic, brief), [topic])
        case i.Assumes():
            return _verdict(intent, brief)
        case i.WantsExample():
            return _example(worker.work(intent.calls, earlier, intent.steps), brief)
        case i.WantsAnotherExample():
            return _example(worker.another(earlier), brief)
        case i.StatesPlan():
            return _plan(intent.flaw, brief)
        case i.ReportsBug():
            return Reply("Noted. Find an input that shows it with `run`, and then fix it.")
        case i.AsksWhy():
            return _why(brief)
        case i.ThinksAloud():
            return Reply("Go on. Ask me if you need anything.")
        case i.Pauses():
            return Reply("Take your time.")
        case i.Unclear(part=part):
            what = f'"{escaped(clip(part, 60))}"' if part else "that."
            return Reply(f"I did not follow {what} Could you put it another way?", understood=False)


def _answer(topic: str, brief: Brief) -> str:
    change = brief.conversation.change
    if topic == "change":
        return change or "No requirement has changed."
    if topic == "time":
        return _time_left(brief.seconds_left)
    if topic == "repeat":
        usual = brief.conversation.prompt
    elif topic in brief.values:
        usual = brief.conversation.knowledge.rules[topic].answers[brief.values[topic]]
        usual += "" if topic in brief.in_the_round else " That is not part of this round, though."
    else:
        usual = brief.facts[topic]
    if topic in brief.changed_topics:
        return f"At first I said: {usual}\n\nThen this changed: {change}"
    return usual


def _verdict(intent: i.Assumes, brief: Brief) -> Reply:
    topic, answer = intent.topic, _answer(intent.topic, brief)
    if topic in brief.changed_topics:  # The readings are of the rule as it was.
        return Reply(answer, [topic])
    reading = brief.conversation.knowledge.rules[topic].readings[intent.reading]
    agrees = brief.values[topic] in reading.holds
    verdict = f"If you mean that {reading.means}: {'yes' if agrees else 'no'}."
    return Reply(f"{verdict} {answer}", [topic], agrees=agrees)


def _edge_cases(brief: Brief) -> Reply:
    listed = brief.conversation.knowledge.edge_cases
    topics = [topic for topic in listed if topic not in brief.values or topic in brief.in_play]
    lines = [brief.facts["edge-cases"], *(_answer(topic, brief) for topic in topics)]
    return Reply("\n".join(lines), ["edge-cases", *topics])


def _example(worked: Reply | None, brief: Brief) -> Reply:
    if worked is None:
        return Reply(_NO_EXAMPLE)
    if worked.example and (change := brief.conversation.change):
        return replace(worked, answer=f"Before the change: {worked.answer}\n\nThe change: {change}")
    return worked


def _plan(flaw: str | None, brief: Brief) -> Reply:
    """A plan is never approved, since it has not been run. A wrong one gets an input to try."""
    plan, worker = brief.conversation.knowledge.plans.get(flaw or ""), brief.conversation.worker
    if plan is None or not worker.written_calls(" ".join(plan.fails_on), []):
        return Reply(_NOTED, plan=True)  # That includes a plan for a part that is yet to come.
    worked = _example(worker.work(plan.fails_on, brief.conversation.earlier, False), brief)
    question = f"If you mean that {plan.means}: what does that give here?"
    return replace(worked, answer=f"{question} {worked.answer}", plan=True, example=None)


def _why(brief: Brief) -> Reply:
    conversation = brief.conversation
    last = conversation.earlier[-1] if conversation.earlier else Reply("")
    if last.worked or not last.topics:
        return _example(conversation.worker.work([], conversation.earlier, True), brief)
    if last.topic in brief.values:
        reason = "Other choices would work too, but this is the one that I want."
    else:
        reason = "That is how I have set the question."
    return Reply(f"{reason} {_answer(last.topics[0], brief)}", last.topics[:1])


def _time_left(seconds: float) -> str:
    if seconds <= 0:
        return "Time is up. You may go on, but only what you saved in time counts."
    if seconds < 60:
        return "You have less than a minute left."
    return f"You have {plural(round(seconds / 60), 'minute')} left."
