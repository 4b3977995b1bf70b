"""Work the examples that a candidate asks for, and keep track of the rules that they give away."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import count
from random import Random

from bpekata.interviewer.replies import MAX_CALL_SIZE, MAX_CALLS, TOO_LONG, Example, Reply
from bpekata.oracle.rules import TOPICS, Rules, all_rules
from bpekata.subjects.bpe import calls as reading
from bpekata.subjects.bpe import trying
from bpekata.subjects.bpe.arguments import stated_threshold
from bpekata.subjects.bpe.calls import Mention
from bpekata.subjects.bpe.trying import says_lexicographic
from bpekata.subjects.bpe.working import Work

EXAMPLE = Work("train", *trying.EXAMPLE, offered=True)


@dataclass(frozen=True)
class BpeWorker:
    rules: Rules

    def written_calls(self, text: str, earlier: Sequence[Reply]) -> list[str]:
        found = reading.mentions(text)
        return _as_code(found, text, earlier) if any(call.is_code for call in found) else []

    def spoken_calls(self, text: str, earlier: Sequence[Reply], function: str) -> list[str]:
        found = reading.mentions(text) or reading.implied(text, function, _done(earlier)[-1].corpus)
        return _as_code(found, text, earlier)

    def work(self, calls: Sequence[str], earlier: Sequence[Reply], steps: bool) -> Reply:
        done, found = _done(earlier), [each for call in calls for each in reading.mentions(call)]
        sizes = (len(call.text) * call.times + len(call.ids) for call in found)
        if len(found) > MAX_CALLS or any(size > MAX_CALL_SIZE for size in sizes):
            return TOO_LONG
        if calls and not found:
            return Reply(f"I cannot work that call. Write it out, as in `{EXAMPLE.call}`.")
        is_being_discussed = earlier and earlier[-1].worked
        latest = done[-1] if is_being_discussed else [w for w in done if w.offered][-1]
        *first, last = list(_chained(found, done[-1])) or [latest]
        return self._reply([*first, replace(last, steps=steps)], earlier)

    def another(self, earlier: Sequence[Reply]) -> Reply:
        training, encoding = _neutral_example(_done(earlier))
        reply = self._reply([training], earlier)
        return replace(reply, answer=f"{reply.answer}\n{encoding.told(self.rules)}")

    def _reply(self, works: list[Work], earlier: Sequence[Reply]) -> Reply:
        asked = {topic for reply in earlier for topic in reply.topics}
        return Reply(
            "\n".join(work.told(self.rules) for work in works),
            [*self._given_away(works, _done(earlier), asked), *_facts_shown(works)],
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


def _facts_shown(works: list[Work]) -> list[str]:
    shown = {
        "empty": any(
            not (work.corpus if work.name == "train" else work.argument) for work in works
        ),
        "threshold": any(work.threshold < 1 for work in works),
    }
    return [fact for fact in shown if shown[fact]]


def _done(earlier: Sequence[Reply]) -> list[Work]:
    return [EXAMPLE, *(Work.from_note(note) for reply in earlier for note in reply.worked)]


def _as_code(calls: list[Mention], text: str, earlier: Sequence[Reply]) -> list[str]:
    """Return the calls, each `train` with its threshold."""
    trainings = [call for call in calls if call.name == "train"]
    if len(trainings) == 1:  # "encode('ab') after train('abab', 2)"
        calls = [*trainings, *(call for call in calls if call.name != "train")]
    threshold = stated_threshold(text)
    if threshold is None:
        threshold = (_done(earlier)[-1] if earlier and earlier[-1].example else EXAMPLE).threshold
    return [call.code(threshold) for call in calls]


def _chained(calls: list[Mention], last: Work) -> Iterator[Work]:
    """Yield the calls, each on the training that was mentioned last."""
    for call in calls:
        text = call.text * call.times
        if call.name == "train":
            threshold = EXAMPLE.threshold if call.threshold is None else call.threshold
            yield (last := Work("train", text, threshold))
        else:
            argument = text if call.name == "encode" else call.ids
            yield Work(call.name, last.corpus, last.threshold, argument)


def _neutral_example(done: list[Work]) -> list[Work]:
    """Return a new example that comes out the same under all rules, and so settles none."""
    seen = {work.corpus for work in done}
    for attempt in count():
        random = Random(f"example {attempt}")
        pieces = random.choices(["ab", "abc", "d", "cd", "e"], k=5 + attempt // 500)
        corpus = "abc" + "".join(pieces)
        works = [Work("train", corpus, 2, offered=True)]
        works.append(Work("encode", corpus, 2, "cabcab", offered=True))
        if corpus in seen or len(works[0].result(Rules())) < 2:
            continue
        if all(len({work.told(rules) for rules in all_rules()}) == 1 for work in works):
            break
    return works
