"""Work out what a candidate means, offline. Below a threshold it asks, and gives nothing away."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bpekata.interviewer import intents as i
from bpekata.interviewer.classifier import Classifier, Odds, load_classifier
from bpekata.interviewer.features import clauses, sentences
from bpekata.interviewer.replies import Conversation

# The probability that each decision needs.
_ASKS = 0.35  # that the speaker wants an answer
_TOPIC = 0.15  # of the likeliest topic
_SECOND_TOPIC = 0.6
_READING = 0.5
_FLAW = 0.5

_NAMED_IN_PASSING = {"example", "walkthrough", "another"}  # Their topics are not questions.


class _Part(NamedTuple):
    """The whole utterance, or a sentence or a clause of it."""

    text: str
    odds: Odds

    @property
    def act(self) -> str:
        acts = self.odds["act"]
        return "asks" if acts["asks"] >= _ASKS else _likeliest(acts)

    def about(self, topic: str) -> float:
        return self.odds[f"about {topic}"]["yes"]


def understand(
    text: str, conversation: Conversation, model: Classifier | None = None
) -> list[i.Intent]:
    """Return the intents of an utterance. There is always at least one."""
    knowledge = conversation.knowledge
    model = model or load_classifier(knowledge.folder)
    topics = [q.removeprefix("about ") for q, answer in model.columns if answer == "yes"]
    topics = [topic for topic in topics if topic != "change" or conversation.change]
    if (name := text.lower().strip(" ?!.").replace(" ", "-")) in topics:
        return [i.AsksAbout(name)]

    whole = _Part(text, model.odds(text))
    pieces = [clause for sentence in sentences(text) for clause in clauses(sentence)]
    parts = [_Part(piece, model.odds(piece)) for piece in pieces] if len(pieces) > 1 else []
    questions = [part for part in parts if _is_a_question(part, topics)]
    asked = list(_questions(whole, parts, questions, topics, conversation))
    intents = [*_besides_questions(whole, parts, conversation), *asked]
    if not intents:
        return [_without_a_topic(whole, conversation)]
    unclear = (p.text for p in parts if p.text.endswith("?") and p.act == "other" and asked)
    return [*intents, *(i.Unclear(each) for each in unclear if len(each.split()) > 3)]


def _is_a_question(part: _Part, topics: list[str]) -> bool:
    return part.odds["act"]["asks"] >= 0.7 and max(map(part.about, topics)) >= _SECOND_TOPIC


def _besides_questions(
    whole: _Part, parts: list[_Part], conversation: Conversation
) -> Iterator[i.Intent]:
    """Yield the example that an utterance wants, or the plan that it states."""
    worker, earlier, act = conversation.worker, conversation.earlier, whole.act
    steps = "walkthrough" in {each.act for each in [whole, *parts]} or act == "walkthrough"
    calls = (
        [] if act in ("thinks", "reports", "plans") else worker.written_calls(whole.text, earlier)
    )
    if not calls and act in _NAMED_IN_PASSING - {"another"}:
        calls = worker.spoken_calls(whole.text, earlier, _likeliest(whole.odds["function"]))
    if calls or act == "walkthrough":
        yield i.WantsExample(tuple(calls), steps)
    elif act == "another":
        yield i.WantsAnotherExample()
    elif act == "plans" or any(part.odds["act"]["plans"] >= 0.8 for part in parts):
        flaw = _likeliest(flaws := whole.odds["flaw"])
        yield i.StatesPlan(flaw if flaw != "none" and flaws[flaw] >= _FLAW else None)


def _questions(
    whole: _Part,
    parts: list[_Part],
    questions: list[_Part],
    topics: list[str],
    conversation: Conversation,
) -> Iterator[i.Intent]:
    """Yield an intent for each topic that is asked about, in the order in which they come up."""
    found = {max(topics, key=part.about): part for part in questions}
    if whole.act == "asks" and not conversation.worker.written_calls(whole.text, []):
        best = max(topics, key=whole.about)
        for topic in topics:
            # A topic that comes up only while the candidate thinks aloud is not being asked about.
            source = max(parts, key=lambda part: part.about(topic), default=whole)
            is_asked = source.act == "asks" or not found
            needed = _TOPIC if topic == best and not found else _SECOND_TOPIC
            if whole.about(topic) >= needed and is_asked:
                found.setdefault(topic, source)
    for topic, part in found.items():
        yield _about(topic, whole if len(found) == 1 else part)


def _about(topic: str, part: _Part) -> i.Intent:
    readings = part.odds.get(f"reading {topic}", {"open": 1})
    reading = _likeliest(readings)
    is_assumed = reading != "open" and readings[reading] >= _READING
    return i.Assumes(topic, reading) if is_assumed else i.AsksAbout(topic)


def _without_a_topic(whole: _Part, conversation: Conversation) -> i.Intent:
    last = conversation.earlier[-1] if conversation.earlier else None
    match whole.act:
        case "thinks":
            return i.ThinksAloud()
        case "pauses":
            return i.Pauses()
        case "reports":
            return i.ReportsBug()
        case "why" if last:
            return i.AsksWhy()
        case "follows" if last and last.topic and not last.example:
            return i.AsksAbout(last.topic)
        case "asks" if last and last.topic and not last.example:
            # With no topic of its own, it may still assume something about the last one.
            if isinstance(intent := _about(last.topic, whole), i.Assumes):
                return intent
        case "follows" if last and last.example:
            return i.AsksWhy()
    return i.AsksAbout("change") if conversation.change and whole.act == "asks" else i.Unclear()


def _likeliest(odds: Mapping[str, float]) -> str:
    return max(odds, key=lambda answer: odds[answer])
