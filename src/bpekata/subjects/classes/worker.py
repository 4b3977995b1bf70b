"""Work the examples that a candidate asks for, and keep track of the rules that they give away."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import count
from random import Random

from bpekata.interviewer.replies import MAX_CALL_SIZE, MAX_CALLS, TOO_LONG, Example, Reply
from bpekata.subjects.classes import calls as reading
from bpekata.subjects.classes.arguments import stated_threshold
from bpekata.subjects.classes.calls import Mention
from bpekata.subjects.classes.work import ClassWork

Rules = Mapping[str, str]


@dataclass(frozen=True)
class ClassWorker:
    example: ClassWork  # the one in the prompt
    rules: Rules
    all_rules: Sequence[Rules]
    fitting_rules: Sequence[Rules]  # those under which the prompt would have had the same words

    def written_calls(self, text: str, earlier: Sequence[Reply]) -> list[str]:
        found = reading.mentions(text)
        return self._as_code(found, text, earlier) if any(call.is_code for call in found) else []

    def spoken_calls(self, text: str, earlier: Sequence[Reply], function: str) -> list[str]:
        last = self._done(earlier)[-1]
        is_about_encoding = function == last.name == "encode"
        last_text = str(last.argument) if is_about_encoding else last.corpus
        found = reading.mentions(text) or reading.implied(text, function, last_text)
        return self._as_code(found, text, earlier)

    def work(self, calls: Sequence[str], earlier: Sequence[Reply], steps: bool) -> Reply:
        done, found = (
            self._done(earlier),
            [each for call in calls for each in reading.mentions(call)],
        )
        sizes = (len(call.text) * call.times + len(call.ids) for call in found)
        if len(found) > MAX_CALLS or any(size > MAX_CALL_SIZE for size in sizes):
            return TOO_LONG
        if calls and not found:
            return Reply(f"I cannot work that call. Write it out, as in `{self.example.call}`.")
        is_being_discussed = earlier and earlier[-1].worked
        latest = done[-1] if is_being_discussed else [w for w in done if w.offered][-1]
        *first, last = list(self._chained(found, done[-1])) or [latest]
        return self._reply([*first, replace(last, steps=steps)], earlier)

    def another(self, earlier: Sequence[Reply]) -> Reply:
        training, encoding = self._neutral_example(self._done(earlier))
        reply = self._reply([training], earlier)
        return replace(reply, answer=f"{reply.answer}\n{encoding.told(self.rules)}")

    def _reply(self, works: list[ClassWork], earlier: Sequence[Reply]) -> Reply:
        asked = {topic for reply in earlier for topic in reply.topics}
        facts = dict.fromkeys(fact for work in works for fact in work.facts_shown)
        return Reply(
            "\n".join(work.told(self.rules) for work in works),
            [*self._given_away(works, self._done(earlier), asked), *facts],
            example=Example(works[-1].call, works[-1].result(self.rules)),
            worked=[asdict(work) for work in works],
        )

    def _given_away(
        self, works: list[ClassWork], done: list[ClassWork], asked: set[str]
    ) -> list[str]:
        """Return the rules that these examples reveal, alone or with what the candidate knew."""
        possible = [
            rules
            for rules in self._alike(done, self.fitting_rules)
            if all(rules[topic] == self.rules[topic] for topic in asked.intersection(rules))
        ]
        newly = _settled(self._alike(works, possible)) - _settled(possible)
        alone = _settled(self._alike(works, self.all_rules))
        return [topic for topic in self.rules if topic in newly | alone]

    def _alike(self, works: list[ClassWork], among: Iterable[Rules]) -> list[Rules]:
        """Return the rules under which the interviewer would have said just the same."""
        said = {work: work.told(self.rules) for work in works}
        return [rules for rules in among if all(work.told(rules) == said[work] for work in said)]

    def _done(self, earlier: Sequence[Reply]) -> list[ClassWork]:
        notes = (note for reply in earlier for note in reply.worked)
        return [self.example, *map(self.example.from_note, notes)]

    def _as_code(self, calls: list[Mention], text: str, earlier: Sequence[Reply]) -> list[str]:
        """Return the calls, each `train` with its threshold."""
        trainings = [call for call in calls if call.name == "train"]
        if len(trainings) == 1:  # "encode('ab') after train('abab', 2)"
            calls = [*trainings, *(call for call in calls if call.name != "train")]
        threshold = stated_threshold(text)
        if threshold is None:
            goes_on = earlier and earlier[-1].example
            threshold = (self._done(earlier)[-1] if goes_on else self.example).threshold
        return [call.code(threshold) for call in calls]

    def _chained(self, calls: list[Mention], last: ClassWork) -> Iterator[ClassWork]:
        """Yield the calls, each on the training that was mentioned last."""
        for call in calls:
            text = call.text * call.times
            if call.name == "train":
                threshold = self.example.threshold if call.threshold is None else call.threshold
                yield (last := type(last)("train", text, threshold))
            else:
                argument = text if call.name == "encode" else call.ids
                yield type(last)(call.name, last.corpus, last.threshold, argument)

    def _neutral_example(self, done: list[ClassWork]) -> list[ClassWork]:
        """Return a new example that comes out the same under all rules, and so settles none."""
        seen = {work.corpus for work in done}
        for attempt in count():
            random = Random(f"example {attempt}")
            pieces = random.choices(["ab", "abc", "d", "cd", "e"], k=5 + attempt // 500)
            corpus = "abc" + "".join(pieces)
            works = [replace(self.example, corpus=corpus)]
            works.append(replace(works[0], name="encode", argument="cabcab"))
            if corpus in seen or len(works[0].result(self.all_rules[0])) < 2:
                continue
            if all(len({work.told(rules) for rules in self.all_rules}) == 1 for work in works):
                break
        return works


def _settled(possible: list[Rules]) -> set[str]:
    return {topic for topic in possible[0] if len({rules[topic] for rules in possible}) == 1}
