"""An interviewer: a round, the rules for it, and how much of it the candidate has been given."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from bpekata.course.mistakes import mistakes
from bpekata.interviewer.intents import Intent
from bpekata.interviewer.replies import Brief, Conversation, Reply
from bpekata.interviewer.responding import respond
from bpekata.interviewer.understanding import understand
from bpekata.subjects.script import Change, Round


@dataclass(frozen=True)
class Interviewer:
    round: Round
    rules: Mapping[str, str]  # a value for each of the subject's topics
    revealed: int  # how many parts have been given
    change: Change | None = None  # once it has been given
    is_waiting: bool = False  # for the answer to a question

    @classmethod
    def opening(cls, round: Round, rules: Mapping[str, str] | None = None) -> "Interviewer":
        """Return the interviewer at the start. A topic that `rules` lacks has the katas' value."""
        house = round.knowledge.house_rules
        rules = {topic: (rules or {}).get(topic, house[topic]) for topic in house}
        revealed = len(round.parts)
        if round.one_at_a_time:
            revealed = 0 if round.opens_with_a_question else 1
        return cls(round, rules, revealed)

    @classmethod
    def draw(cls, round: Round, seed: int, house: bool = False) -> "Interviewer":
        """Return the interviewer of a seed."""
        drawn = {} if house or round.house else round.subject.draw_rules(seed)
        return cls.opening(round, {topic: drawn[topic] for topic in round.topics if topic in drawn})

    @property
    def values(self) -> dict[str, str]:
        """The rules that matter in this round, by topic."""
        return {topic: self.rules[topic] for topic in self.round.topics}

    @property
    def has_house_rules(self) -> bool:
        return self.rules == self.round.knowledge.house_rules

    @property
    def parts(self) -> list[str]:
        """The parts that the candidate is working on, or has done. There is always one."""
        return list(self.round.parts)[: max(self.revealed, 1)]

    @property
    def prompt(self) -> str:
        """The question, with as many of its parts as have been revealed."""
        tasks = map(self.task, list(self.round.parts)[: self.revealed])
        return "\n\n".join(filter(None, [self.round.subject.opening(self), *tasks]))

    @property
    def settled(self) -> list[str]:
        """The topics whose rule can be worked out from the example, or the handout, alone."""
        return self.round.subject.settled(self)

    @property
    def facts(self) -> dict[str, str]:
        """The answers that every interviewer gives, as they stand with the parts given so far."""
        facts = dict(self.round.knowledge.facts)
        for part in self.parts:
            facts |= self.round.parts[part].facts
        return facts

    def task(self, part: str) -> str:
        """Return the words with which a part is given, or "" if the prompt has them."""
        if not (text := self.round.parts[part].text):
            return ""
        return f"**{part.capitalize()}.** {text} {self.round.subject.example(self, part)}".strip()

    def part_that_tests(self, topic: str) -> str:
        return self.round.knowledge.rules[topic].part

    def is_mistake(self, name: str) -> bool:
        """Say whether a mistake under the house rules is one under this interviewer's too."""
        return mistakes()[name].right_under not in list(self.rules.items())

    def pick_change(self, seed: int) -> Change | None:
        """Return the requirement that changes if there is time left."""
        changes = self.round.changes
        return Random(f"change {seed}").choices(changes)[0] if changes else None

    def answer_on(self, topic: str) -> str:
        """Return this interviewer's answer on a rule, or on a fact."""
        if topic in self.rules:
            return self.round.knowledge.rules[topic].answers[self.rules[topic]]
        return self.facts[topic]

    def conversation(self, earlier: Sequence[Reply]) -> Conversation:
        worker, change = self.round.subject.worker(self), self.change
        changed = f"{change.text} {change.details}" if change else ""
        return Conversation(
            self.round.knowledge, self.prompt, earlier, worker, changed, self.is_waiting
        )

    def reply(
        self,
        utterance: str,
        earlier: Sequence[Reply],
        seconds_left: float,
        understand: Callable[[str, Conversation], list[Intent]] = understand,
    ) -> Reply:
        conversation, topics = self.conversation(earlier), self.round.topics
        brief = Brief(
            conversation,
            self.rules,
            self.facts,
            in_play=[topic for topic in topics if self.part_that_tests(topic) in self.parts],
            in_the_round=topics,
            changed_topics=self.change.affects if self.change else [],
            seconds_left=seconds_left,
        )
        return replace(respond(understand(utterance, conversation), brief), question=utterance)
