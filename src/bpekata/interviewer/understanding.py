"""Work out what a candidate means, offline. Below a threshold it asks, and gives nothing away."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from bpekata.interviewer import intents as i
from bpekata.interviewer.classifier import Odds, load_classifier
from bpekata.interviewer.features import clauses, sentences
from bpekata.interviewer.replies import Conversation

# The probability that each decision needs. They were chosen on examples held out from learning.
_ASKS = 0.45  # that the speaker wants an answer
_MAY_ASK, _PLAIN_TOPIC = 0.25, 0.9  # When the topic is plain, a weaker sign of asking will do.
_TOPIC = 0.15  # of the likeliest topic
_SURE = 0.85  # of any further topic, or that one clause is a question or a plan by itself
_IN_THE_WHOLE = 0.1  # of such a clause's topic, in the whole utterance
_ASSUMES = 0.4
_FLAW = 0.5
_PAUSE = 0.97  # This is high, because a pause is not taken as the answer to a question.
_READING_LEAD = 5  # A reading must be this many times as likely as the next.


class _Words(NamedTuple):
    """The whole utterance, or one of its clauses."""

    text: str
    odds: Odds
    topics: dict[str, float]  # the probability that it is about each

    @property
    def act(self) -> str:
        acts = self.odds["act"]
        has_plain_topic = max(self.topics.values()) >= _PLAIN_TOPIC
        needed = _MAY_ASK if has_plain_topic and _likeliest(acts) in ("plans", "other") else _ASKS
        return "asks" if acts["asks"] >= needed else _likeliest(acts)

    def surely(self, act: str) -> bool:
        return self.odds["act"][act] >= _SURE


def understand(text: str, conversation: Conversation) -> list[i.Intent]:
    """Return the intents of an utterance. There is always at least one."""
    model = load_classifier(conversation.knowledge.folder)
    topics = [topic for topic in model.topics if topic != "change" or conversation.change]

    def read(words: str) -> _Words:
        odds = model.odds(words)
        return _Words(words, odds, {topic: odds[f"about {topic}"]["yes"] for topic in topics})

    if (name := text.lower().strip(" ?!.").replace(" ", "-")) in topics:
        return [i.AsksAbout(name)]
    if not model.knows_a_word_of(text):
        return [i.Unclear()]
    whole = read(text)
    parts = [read(clause) for sentence in sentences(text) for clause in clauses(sentence)]
    example_or_plan = _example_or_plan(whole, parts, conversation)
    # While the interviewer's question waits, a vague remark is more likely about that than a rule.
    needed = _SURE if conversation.question_waits else _TOPIC
    questions = _questions(
        whole, parts, inf if isinstance(example_or_plan, i.WantsExample) else needed
    )
    if not (example_or_plan or questions):
        return [_without_a_topic(whole, conversation)]
    off_topic = (part.text for part in parts if part.act == "other" and part.text.endswith("?"))
    unclear = [i.Unclear(each) for each in off_topic if questions and len(each.split()) > 3]
    return [*filter(None, [example_or_plan]), *questions, *(unclear if len(parts) > 1 else [])]


def _example_or_plan(
    whole: _Words, parts: list[_Words], conversation: Conversation
) -> i.Intent | None:
    worker, earlier, act = conversation.worker, conversation.earlier, whole.act
    calls = worker.written_calls(whole.text, earlier)
    # A call that is only mentioned must not be worked, since its result may give a rule away.
    if act in ("thinks", "reports", "plans") and len(whole.text.rstrip("?. ")) > len(
        "".join(calls)
    ):
        calls = []
    last_example = earlier[-1].example if earlier else None
    if not calls and (act in ("example", "walkthrough") or (act == "follows" and last_example)):
        function = _likeliest(functions := whole.odds["function"])
        # "And at 3?" and "How come?" name no function, and go on with the last one.
        if last_example and (act == "follows" or functions[function] < _SURE):
            function = last_example.call.partition("(")[0]
        calls = worker.spoken_calls(whole.text, earlier, function)
    if calls or act == "walkthrough":
        return i.WantsExample(tuple(calls), "walkthrough" in {each.act for each in [whole, *parts]})
    if act == "another":
        return i.WantsAnotherExample()
    if act == "plans" or (act == "asks" and any(part.surely("plans") for part in parts)):
        flaw = _likeliest(flaws := whole.odds["flaw"])
        return i.StatesPlan(flaw if flaw != "none" and flaws[flaw] >= _FLAW else None)
    return None


def _questions(whole: _Words, parts: list[_Words], needed: float) -> list[i.Intent]:
    """Return an intent for each topic that is asked about. The first must reach `needed`."""
    found: dict[str, _Words] = {}
    for part in parts if len(parts) > 1 else ():
        # In a question, a clause of a word or two is an item of a list: "Ties, ids and overlaps?"
        is_brief = len(part.text.split()) <= 2
        is_an_item = is_brief and whole.surely("asks") and not part.surely("thinks")
        for topic in (topic for topic, odds in part.topics.items() if odds >= _SURE):
            if is_an_item or (part.surely("asks") and whole.topics[topic] >= _IN_THE_WHOLE):
                found[topic] = part
    if whole.act == "asks" and needed <= 1:
        for topic in sorted(whole.topics, key=lambda each: -whole.topics[each]):
            # A further topic that comes up only in thinking aloud is not being asked about.
            source = max(parts, key=lambda part: part.topics[topic])
            is_first = not found and whole.topics[topic] >= needed
            if is_first or (whole.topics[topic] >= _SURE and source.surely("asks")):
                found.setdefault(topic, source)
    return [_about(topic, whole if len(found) == 1 else part) for topic, part in found.items()]


def _about(topic: str, part: _Words) -> i.Intent:
    readings = part.odds.get(f"reading {topic}")
    if readings and part.odds["form"]["assumes"] >= _ASSUMES:
        *_, second, first = sorted(readings.values())
        if first >= _READING_LEAD * second:
            return i.Assumes(topic, _likeliest(readings))
    return i.AsksAbout(topic)


def _without_a_topic(whole: _Words, conversation: Conversation) -> i.Intent:
    last = conversation.earlier[-1] if conversation.earlier else None
    match whole.act:
        case "pauses" if whole.odds["act"]["pauses"] >= _PAUSE:
            return i.Pauses()
        case "thinks" | "pauses":
            return i.ThinksAloud()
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
