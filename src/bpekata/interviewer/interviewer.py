"""An interviewer: a round, the rules for it, and what they tell the candidate."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from bpekata.course.rounds import RIGHT_UNDER, Change, Round
from bpekata.interviewer.bpe import worker
from bpekata.interviewer.functions.calls import example_step
from bpekata.interviewer.functions.worker import FunctionWorker, told
from bpekata.interviewer.replies import Brief, Reply
from bpekata.interviewer.subject import Subject, load_subject
from bpekata.oracle.rules import HOUSE, TOPICS, Rules, all_rules, seeded_rules
from bpekata.oracle.training import Pair, train

EXAMPLE = (worker.EXAMPLE.corpus, worker.EXAMPLE.threshold)

# How often a draw differs from the house rules in 0, 1, … 5 topics.
_ODDS = [3, 36, 36, 14, 8, 3]


@dataclass(frozen=True)
class Interviewer:
    """In a round with stages, every interviewer has the rules of its kata, and ignores `rules`."""

    round: Round
    rules: Rules
    revealed: int | None = None  # how many stages the candidate has been given; None for all

    @classmethod
    def draw(cls, round: Round, seed: int, house: bool = False) -> "Interviewer":
        """Return the interviewer of a seed. Any of the 96 can come up."""
        if house or round.house or round.stages:
            return cls(round, HOUSE)
        random = Random(f"interviewer {seed}")
        [differences] = random.choices(range(len(_ODDS)), _ODDS)
        [rules] = random.choices(
            [each for each in seeded_rules() if _distance(each) == differences]
        )
        return cls(round, replace(HOUSE, **{topic: vars(rules)[topic] for topic in round.topics}))

    @property
    def values(self) -> dict[str, str]:
        """The rules that matter in this round, by topic."""
        if self.round.stages:
            return {topic: next(iter(self.subject.rules[topic])) for topic in self.round.topics}
        return {topic: vars(self.rules)[topic] for topic in self.round.topics}

    @property
    def example(self) -> list[Pair]:
        return train(*EXAMPLE, self.rules)

    @property
    def parts(self) -> list[str]:
        """The parts that the candidate is working on, or has done. There is always one."""
        return self.round.parts[: None if self.revealed is None else max(self.revealed, 1)]

    def task(self, part: str) -> str:
        """Return the words with which a stage is revealed."""
        stage = self.round.stages[part]
        examples = (told(self.round, example_step(self.round, e)) for e in stage.examples[:1])
        lead = f"**{part.capitalize()}.** {stage.text}"
        return " ".join([lead, *(f"For example, {each}" for each in examples)])

    @property
    def prompt(self) -> str:
        """The question, with as many of its parts as have been revealed."""
        if self.round.stages:
            tasks = map(self.task, self.round.parts[: self.revealed])
            return "\n\n".join([f"{self.round.question} {self.round.task}", *tasks])
        ties = " Ties go by lexicographic order." if worker.says_lexicographic(self.rules) else ""
        learned = ", then ".join(f"`({left}, {right})`" for left, right in self.example)
        example = f'For example, `train("{EXAMPLE[0]}", {EXAMPLE[1]})` learns {learned}, and stops.'
        return "\n\n".join([self.round.question + ties, example, self.round.task])

    @property
    def settled(self) -> list[str]:
        """The topics whose rule can be worked out from the example, or the handout, alone."""
        if self.round.stages:
            return self.round.in_the_handout
        alike = [rules for rules in all_rules() if train(*EXAMPLE, rules) == self.example]
        return [topic for topic in self.values if len({vars(each)[topic] for each in alike}) == 1]

    def is_mistake(self, name: str) -> bool:
        """Say whether a mistake under the house rules is one under this interviewer's too."""
        return RIGHT_UNDER.get(name) not in vars(self.rules).values()

    @property
    def subject(self) -> Subject:
        return load_subject(self.round.subject)

    def change(self, seed: int) -> Change | None:
        """Return the requirement that changes if there is time left."""
        changes = self.round.changes
        return Random(f"change {seed}").choices(changes)[0] if changes else None

    def reply(self, utterance: str, earlier: Sequence[Reply], seconds_left: float) -> Reply:
        from bpekata.interviewer.talk import reply  # It imports NumPy.

        if self.round.stages:
            calls = FunctionWorker(self.round, self.subject, self.parts)
            brief = Brief(self.subject, self.values, self.prompt, calls)
            return reply(utterance, brief, earlier, seconds_left)
        unused = [topic for topic in TOPICS if topic not in self.round.topics]
        asides = dict.fromkeys(unused, "That is not part of this round, though.")
        examples = worker.BpeWorker(self.rules)
        brief = Brief(self.subject, vars(self.rules), self.prompt, examples, asides)
        return reply(utterance, brief, earlier, seconds_left)

    def answer_on(self, topic: str) -> str:
        """Return this interviewer's answer on a rule, or on a fact."""
        value = (vars(self.rules) | self.values).get(topic, "")
        return self.subject.facts.get(topic) or self.subject.rules[topic][value]


def _distance(rules: Rules) -> int:
    return sum(value != vars(HOUSE)[topic] for topic, value in vars(rules).items())
