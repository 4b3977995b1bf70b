"""Work the examples that a candidate asks for, and keep track of the rules that they give away."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import count
from random import Random

from bpekata.interviewer.clauses import plain
from bpekata.interviewer.knowledge import Claim
from bpekata.interviewer.replies import Example, Reply, Request
from bpekata.oracle.rules import TOPICS, Rules, all_rules
from bpekata.subjects.bpe import numbering, runs, ties, trying
from bpekata.subjects.bpe.arguments import NUMBER, number, samples, stated_threshold
from bpekata.subjects.bpe.calls import Mention, loose_mentions, mentions
from bpekata.subjects.bpe.trying import says_lexicographic
from bpekata.subjects.bpe.working import Work

EXAMPLE = Work("train", *trying.EXAMPLE, offered=True)
MAX_TEXT_CHARS = 200  # characters or ids, in a call
MAX_CALLS = 4  # in one utterance

_NEW_NUMBER = re.compile(  # "Make it 3", or "bump the 2 to a 5"
    r"(?i)\b(?:make (?:it|that)|(?:bump|change|raise|lower|drop|set)\b[\w ]{0,20}? to)"
    rf" (?:an? )?({NUMBER})"
)
_ONLY_A_NUMBER = re.compile(  # "And at 3?"
    r"(?i)^\W*(?:ok\w*\W+)?(?:and|now|what about|how about|same(?: text| thing)?(?:,? but)?)\W+"
    rf"(?:(?:at|with|for|try) )?({NUMBER})(?:\W*$| instead\b)"
)
# After an example, these ask for it again with a change, and not for the rule about thresholds.
_FOLLOWS_ON = re.compile(
    r"(?i)^\W*(?:\w+\W+)?(?:and|now|with|what about|how about|what if)\b"
    r"|\b(?:again|redo|rerun|instead|changes?|then)\b"
)
_SAME_TEXT = re.compile(r"(?i)\b(?:same|that|your|the) (?:string|text|input|example|one|thing)\b")
_ENCODES_THE_SAME_TEXT = re.compile(
    r"(?i)^(?=.*\bwhat (?:comes|do \w+ get|ids))(?=.*\bencod).*\bsame (?:string|text)\b"
)


@dataclass(frozen=True)
class BpeWorker:
    rules: Rules

    def without_calls(self, utterance: str) -> str:
        for call in reversed(mentions(utterance)):
            utterance = f"{utterance[: call.start]} § {utterance[call.end :]}"
        return utterance

    def claims(self, rule: str, utterance: str) -> list[Claim]:
        text = plain(utterance)
        if rule == "ids":
            return numbering.claims(text, [each.text for each in samples(utterance)])
        return ties.claims(text) if rule == "ties" else runs.claims(rule, text)

    def illustration(self, rule: str, text: str) -> str:
        return runs.illustration(rule, text, self.rules)

    def work(self, utterance: str, earlier: Sequence[Reply], request: Request) -> Reply | None:
        done = [EXAMPLE, *(Work.from_note(note) for reply in earlier for note in reply.worked)]
        follows_on = bool(earlier and earlier[-1].example)
        calls = mentions(utterance) or _with_another_threshold(utterance, done[-1], follows_on)
        if not calls and _ENCODES_THE_SAME_TEXT.search(utterance):
            calls = [Mention(0, 0, "encode", done[-1].corpus)]
        is_brief = follows_on and len(utterance.split()) <= 5  # "Now the ids 0, 3."
        if (request.is_vague or (is_brief and done[-1].name == "decode")) and not calls:
            # "One that is not abababa?" names a text in order to ask for a different one.
            seen = {work.corpus for work in done} if request.another else set()
            loose = loose_mentions(utterance, done[-1].name if follows_on else "train")
            calls = [call for call in loose if call.text not in seen]
        sizes = (len(call.text) * call.times + len(call.ids) for call in calls)
        if len(calls) > MAX_CALLS or any(size > MAX_TEXT_CHARS for size in sizes):
            limit = f"{MAX_CALLS} calls at a time, of {MAX_TEXT_CHARS} characters each"
            return Reply(f"That is more than I can work by hand. Keep to {limit}.")
        if calls:
            threshold = (done[-1] if follows_on else EXAMPLE).threshold
            works = list(_chained(calls, done[-1], utterance, threshold))
        elif request.another:
            works = _neutral_example(done, with_ids=bool(re.search("(?i)[ed][ne]cod", utterance)))
        elif request.steps:
            works = [_referred_to(utterance, done)]
        else:
            return None
        works[-1] = replace(works[-1], steps=request.steps)
        asked = {topic for reply in earlier for topic in reply.topics}
        return Reply(
            "\n".join(work.told(self.rules) for work in works),
            [*self._given_away(works, done, asked), *_facts_shown(works)],
            example=Example(works[-1].call, works[-1].result(self.rules)),
            worked=[asdict(work) for work in works],
        )

    def _given_away(self, works: list[Work], done: list[Work], asked: set[str]) -> list[str]:
        """Return the rules that these examples reveal, alone or with what the candidate knew."""
        possible = [
            rules
            for rules in self._alike(done, all_rules())
            if says_lexicographic(rules) == says_lexicographic(self.rules)
            and all(getattr(rules, t) == getattr(self.rules, t) for t in TOPICS if t in asked)
        ]
        newly = _settled(self._alike(works, possible)) - _settled(possible)
        alone = _settled(self._alike(works, all_rules()))
        return [topic for topic in TOPICS if topic in newly | alone]

    def _alike(self, works: list[Work], among: Iterable[Rules]) -> list[Rules]:
        """Return the rules under which the interviewer would have said just the same."""
        said = {work: work.told(self.rules) for work in works}
        return [rules for rules in among if all(work.told(rules) == said[work] for work in said)]


def _settled(possible: list[Rules]) -> set[str]:
    return {topic for topic in TOPICS if len({getattr(rules, topic) for rules in possible}) == 1}


def _with_another_threshold(utterance: str, last: Work, follows_on: bool) -> list[Mention]:
    """Return the training that "and with threshold 1?" asks for, if the text is implied."""
    changed = _NEW_NUMBER.search(utterance) or _ONLY_A_NUMBER.search(utterance)
    if changed and follows_on and last.name != "decode":
        threshold: int | None = number(changed[1])
    elif _SAME_TEXT.search(utterance) or (follows_on and _FOLLOWS_ON.search(utterance)):
        threshold = stated_threshold(utterance)
    else:
        return []
    if threshold is None or any(len(each.text) > 2 for each in samples(utterance)):
        return []
    yours = re.search(r"(?i)\b(yours?|original|the example)\b", utterance)
    return [Mention(0, 0, "train", (EXAMPLE if yours else last).corpus, threshold=threshold)]


def _facts_shown(works: list[Work]) -> list[str]:
    shown = {
        "empty": any(
            not (work.corpus if work.name == "train" else work.argument) for work in works
        ),
        "threshold": any(work.threshold < 1 for work in works),
    }
    return [fact for fact in shown if shown[fact]]


def _chained(calls: list[Mention], last: Work, utterance: str, threshold: int) -> Iterator[Work]:
    """Yield the calls, each on the training that was mentioned last. `threshold` is the default."""
    trainings = [call for call in calls if call.name == "train"]
    if len(trainings) == 1:  # "encode('ab') after train('abab', 2)"
        calls = [*trainings, *(call for call in calls if call.name != "train")]
    stated = stated_threshold(utterance)
    for call in calls:
        text = call.text * call.times
        if call.name == "train":
            unstated = threshold if stated is None else stated
            last = Work("train", text, unstated if call.threshold is None else call.threshold)
            yield last
        else:
            argument = text if call.name == "encode" else call.ids
            yield Work(call.name, last.corpus, last.threshold, argument)


def _referred_to(utterance: str, done: list[Work]) -> Work:
    """Return the call that "the example", or "that", stands for."""
    if re.search(rf"(?i)\b(original|first example|prompt|question|{EXAMPLE.corpus})\b", utterance):
        return EXAMPLE
    if re.search(r"(?i)\b(the|your) example", utterance):
        return next(work for work in reversed(done) if work.offered)
    return done[-1]


def _neutral_example(done: list[Work], with_ids: bool) -> list[Work]:
    """Return a new example that comes out the same under all rules, and so settles none."""
    seen = {work.corpus for work in done}
    for attempt in count():
        random = Random(f"example {attempt}")
        pieces = random.choices(["ab", "abc", "d", "cd", "e"], k=5 + attempt // 500)
        corpus = "abc" + "".join(pieces)
        works = [Work("train", corpus, 2, offered=True)]
        if with_ids:
            works.append(Work("encode", corpus, 2, "cabcab", offered=True))
        if corpus in seen or len(works[0].result(Rules())) < 2:
            continue
        if all(len({work.told(rules) for rules in all_rules()}) == 1 for work in works):
            break
    return works
