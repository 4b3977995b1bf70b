"""Work the examples that a candidate asks for, and keep track of the rules that they give away."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import count
from random import Random

from bpekata.interviewer.bpe import numbering, runs, ties
from bpekata.interviewer.bpe.calls import Mention, loose_mentions, mentions
from bpekata.interviewer.bpe.working import Work
from bpekata.interviewer.replies import Example, Reply, Request
from bpekata.interviewer.subject import Claim
from bpekata.oracle.rules import TOPICS, Rules, all_rules

EXAMPLE = Work("train", "abababa", 2, offered=True)
MAX_TEXT_CHARS = 200  # characters or ids, in a call
MAX_CALLS = 4  # in one utterance

_THRESHOLD = re.compile(r"(?i)\bthreshold\s*(?:of|=|is|was|were|to|at)?\s*(-?\d{1,9})\b")
_NEW_NUMBER = re.compile(  # "Make it 3", or "bump the 2 to a 5"
    r"(?i)\b(?:make (?:it|that)|(?:bump|change|raise|lower|drop|set)\b[\w ]{0,20}? to)"
    r" (?:an? )?(-?\d{1,9})\b"
)
_ONLY_A_NUMBER = re.compile(  # "And at 3?"
    r"(?i)^\W*(?:and|now|what about|how about|same)\W+(?:(?:at|with|for|try) )?(-?\d{1,9})\W*$"
)
_FOLLOWS_ON = re.compile(r"(?i)\W*(?:ok\w*\W+)?(?:and|now|with|what about|how about|what if)\b")
_ONLY_A_TEXT = re.compile(  # "And 'abba'?"
    rf"""{_FOLLOWS_ON.pattern}(?: for| try| do)? (['"])(?P<text>[^'"]*)\1\W*"""
)
_SAME_TEXT = re.compile(r"(?i)\b(?:same|that|your|the) (?:string|text|input|example|one|thing)\b")


@dataclass(frozen=True)
class BpeWorker:
    rules: Rules

    def without_calls(self, utterance: str) -> str:
        for call in reversed(mentions(utterance)):
            utterance = f"{utterance[: call.start]} § {utterance[call.end :]}"
        return utterance

    def claims(self, rule: str, text: str) -> list[Claim]:
        if rule == "ids":
            return numbering.claims(text)
        return ties.claims(text) if rule == "ties" else runs.claims(rule, text)

    def illustration(self, rule: str, text: str) -> str:
        return runs.illustration(rule, text, self.rules)

    def work(self, utterance: str, earlier: Sequence[Reply], request: Request) -> Reply | None:
        done = [EXAMPLE, *(Work.from_note(note) for reply in earlier for note in reply.worked)]
        calls = mentions(utterance) or _with_another_threshold(utterance, done[-1], earlier)
        if request.is_vague and not calls:
            # "One that is not abababa?" names a text in order to ask for a different one.
            seen = {work.corpus for work in done} if request.another else set()
            calls = [call for call in loose_mentions(utterance) if call.text not in seen]
            if done[-1].name == "encode" and (only := _ONLY_A_TEXT.fullmatch(utterance)):
                calls = [Mention(0, 0, "encode", only["text"])]
        sizes = (len(call.text) * call.times + len(call.ids) for call in calls)
        if len(calls) > MAX_CALLS or any(size > MAX_TEXT_CHARS for size in sizes):
            limit = f"{MAX_CALLS} calls at a time, of {MAX_TEXT_CHARS} characters each"
            return Reply(f"That is more than I can work by hand. Keep to {limit}.")
        if calls:
            follows_on = bool(earlier and earlier[-1].example)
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


def says_lexicographic(rules: Rules) -> bool:
    """Return whether the question, as put under these rules, says how ties go."""
    return rules.ties.startswith("smallest")


def _settled(possible: list[Rules]) -> set[str]:
    return {topic for topic in TOPICS if len({getattr(rules, topic) for rules in possible}) == 1}


def _with_another_threshold(utterance: str, last: Work, earlier: Sequence[Reply]) -> list[Mention]:
    """Return the training that "and with threshold 1?" asks for, if the text is implied."""
    after_an_example = bool(earlier and earlier[-1].example)
    number = _NEW_NUMBER.search(utterance) or _ONLY_A_NUMBER.search(utterance)
    changed = number if after_an_example else None
    stated = changed or _THRESHOLD.search(utterance)
    follows = changed or (after_an_example and _FOLLOWS_ON.match(utterance))
    if not stated or not (follows or _SAME_TEXT.search(utterance)):
        return []
    yours = re.search(r"(?i)\b(yours?|original|the example)\b", utterance)
    return [Mention(0, 0, "train", (EXAMPLE if yours else last).corpus, threshold=int(stated[1]))]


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
    stated = _THRESHOLD.search(utterance)
    for call in calls:
        text = call.text * call.times
        if call.name == "train":
            unstated = int(stated[1]) if stated else threshold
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
