"""An interviewer: a round, the rules for it, and what they tell the candidate."""

from dataclasses import dataclass, replace
from random import Random

from bpekata.course.rounds import FIXED_ANSWERS, QUESTION, RIGHT_UNDER, RULE_ANSWERS, Round
from bpekata.oracle.rules import HOUSE, TOPICS, Rules, all_rules, seeded_rules
from bpekata.oracle.training import Pair, train
from bpekata.text import join_words

EXAMPLE = ("abababa", 2)

# How often a draw differs from the house rules in 0, 1, … 5 topics.
_ODDS = [3, 36, 36, 14, 8, 3]


@dataclass(frozen=True)
class Reply:
    topic: str | None
    value: str | None
    answer: str


@dataclass(frozen=True)
class Interviewer:
    round: Round
    rules: Rules

    @classmethod
    def draw(cls, round: Round, seed: int, house: bool = False) -> "Interviewer":
        """Return the interviewer of a seed. Any of the 96 can come up."""
        if house or round.house:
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
        return {topic: vars(self.rules)[topic] for topic in self.round.topics}

    @property
    def example(self) -> list[Pair]:
        return train(*EXAMPLE, self.rules)

    @property
    def prompt(self) -> str:
        ties = " Ties go by lexicographic order." if self.rules.ties.startswith("smallest") else ""
        learned = ", then ".join(f"`({left}, {right})`" for left, right in self.example)
        example = f'For example, `train("{EXAMPLE[0]}", {EXAMPLE[1]})` learns {learned}, and stops.'
        return "\n\n".join([QUESTION + ties, example, self.round.task])

    @property
    def settled(self) -> list[str]:
        """The topics whose rule can be worked out from the example alone."""
        alike = [rules for rules in all_rules() if train(*EXAMPLE, rules) == self.example]
        return [topic for topic in self.values if len({vars(each)[topic] for each in alike}) == 1]

    def is_mistake(self, name: str) -> bool:
        """Say whether a mistake under the house rules is one under this interviewer's too."""
        return RIGHT_UNDER.get(name) not in vars(self.rules).values()

    def reply(self, question: str) -> Reply:
        """Answer a question, or ask which topic it means."""
        from bpekata.interviewer.understanding import candidates  # It imports NumPy.

        match candidates(question):
            case [topic]:
                return self.answer_on(topic)
            case []:
                offered = join_words([*TOPICS, *FIXED_ANSWERS], "or")
                return Reply(None, None, f"I am not sure what you mean. Ask about {offered}.")
            case topics:
                return Reply(
                    None, None, f"Which do you mean: {join_words(topics, 'or')}? Ask by name."
                )

    def answer_on(self, topic: str) -> Reply:
        if topic in FIXED_ANSWERS:
            return Reply(topic, None, FIXED_ANSWERS[topic])
        value = vars(self.rules)[topic]
        aside = "" if topic in self.round.topics else " That is not part of this round, though."
        return Reply(topic, value, RULE_ANSWERS[topic][value] + aside)


def _distance(rules: Rules) -> int:
    return sum(value != vars(HOUSE)[topic] for topic, value in vars(rules).items())
