"""What the mock engine asks of the BPE question."""

from collections.abc import Iterator
from random import Random

from bpekata.course.catalogue import find
from bpekata.grading.edit_tasks import RepairTarget
from bpekata.interviewer.replies import Worker
from bpekata.markdown import table
from bpekata.notation import show_counts, show_pair, show_tokens
from bpekata.oracle import training
from bpekata.oracle.rules import HOUSE, Rules, all_rules, seeded_rules
from bpekata.runner.answer import Answer
from bpekata.runner.failure import Failure
from bpekata.runner.runner import Runner
from bpekata.runner.snapshot import Snapshot
from bpekata.subjects.bpe import handouts, hidden_tests, trying
from bpekata.subjects.bpe.assumptions import find_assumptions
from bpekata.subjects.bpe.tokenizers import mistake_names, tokenizer_class
from bpekata.subjects.bpe.trying import EXAMPLE
from bpekata.subjects.interviewer import Interviewer
from bpekata.subjects.script import CHANGE, Round
from bpekata.subjects.subject import (
    Findings,
    Setting,
    Subject,
    Tried,
    as_far_as_written,
)

# How often a draw differs from the house rules in 0, 1, … 5 topics.
_ODDS = [3, 36, 36, 14, 8, 3]


class Bpe(Subject):
    setting = Setting("Threshold", 2)

    def draw_rules(self, seed: int) -> dict[str, str]:
        random = Random(f"interviewer {seed}")
        [differences] = random.choices(range(len(_ODDS)), _ODDS)
        alike = [each for each in seeded_rules() if _distance(each) == differences]
        return dict(vars(random.choices(alike)[0]))

    def opening(self, interviewer: Interviewer) -> str:
        round, rules = interviewer.round, _rules(interviewer)
        ties = " Ties go by lexicographic order." if trying.says_lexicographic(rules) else ""
        learned = ", then ".join(f"`({a}, {b})`" for a, b in training.train(*EXAMPLE, rules))
        example = f'For example, `train("{EXAMPLE[0]}", {EXAMPLE[1]})` learns {learned}, and stops.'
        return "\n\n".join([round.question + ties, example, round.task])

    def settled(self, interviewer: Interviewer) -> list[str]:
        shown = training.train(*EXAMPLE, _rules(interviewer))
        alike = [vars(each) for each in all_rules() if training.train(*EXAMPLE, each) == shown]
        return [topic for topic in interviewer.values if len({each[topic] for each in alike}) == 1]

    def given_mistakes(self, round: Round, seed: int) -> list[str]:
        return handouts.planted_bugs(seed) if round.plants_bugs else []

    def blanks(self, round: Round) -> dict[str, str]:
        return dict(handouts.RIGHT_CODE)

    def worker(self, interviewer: Interviewer) -> Worker:
        # These are imported late, because their patterns take time to compile.
        from bpekata.subjects.bpe.working import Work
        from bpekata.subjects.classes.worker import ClassWorker

        rules, every, says = _rules(interviewer), list(all_rules()), trying.says_lexicographic
        fitting = [each for each in every if says(each) == says(rules)]
        return ClassWorker(Work("train", *EXAMPLE, offered=True), rules, every, fitting)

    def first_example_worked(self, interviewer: Interviewer) -> str:
        text, threshold = EXAMPLE
        steps = list(training.rounds([(list(text), 1)], threshold, _rules(interviewer)))
        rows = [
            [str(n), show_tokens(step.before[0][0]), show_counts(step.counts), show_pair(step.pair)]
            for n, step in enumerate(steps, 1)
        ]
        last = ["end", show_tokens(steps[-1].after[0][0]), f"none reaches {threshold}", "stop"]
        return table(["Round", "Tokens", "Commonest pairs", "Merge"], [*rows, last])

    def run_example(self, runner: Runner, snapshot: Snapshot, interviewer: Interviewer) -> Tried:
        rules, encodes = _rules(interviewer), _encodes(interviewer)
        return as_far_as_written(*runner.run(trying.run_example, snapshot, rules, encodes))

    def run_input(
        self,
        runner: Runner,
        snapshot: Snapshot,
        interviewer: Interviewer,
        text: str,
        threshold: int,
    ) -> Tried:
        encodes = _encodes(interviewer)
        return as_far_as_written(*runner.run(trying.run_input, snapshot, text, threshold, encodes))

    def test_part(self, answer: Answer, interviewer: Interviewer, part: str) -> Iterator[Failure]:
        rules, change = _rules(interviewer), interviewer.change
        if part == CHANGE and change:
            return hidden_tests.test_change(answer, rules, change.name, _encodes(interviewer))
        return hidden_tests.test_part(answer, rules, interviewer.round.parts[part].tests["of"])

    def examine(self, answer: Answer, interviewer: Interviewer) -> Iterator[Findings]:
        return find_assumptions(answer, interviewer, _encodes(interviewer))

    def repair_target(self, interviewer: Interviewer, part: str) -> RepairTarget:
        change = interviewer.change.name if part == CHANGE and interviewer.change else ""
        right = hidden_tests.oracle(_rules(interviewer), change)
        return RepairTarget(find(interviewer.round.kata), right)

    def mistakes_to_catch(self, interviewer: Interviewer) -> list[str]:
        return mistake_names(_rules(interviewer), _encodes(interviewer))

    def code_with(self, interviewer: Interviewer, mistake: str | None) -> dict[str, object]:
        change = interviewer.change.name if interviewer.change else ""
        return {"Tokenizer": tokenizer_class(mistake, _rules(interviewer), change)}


def _rules(interviewer: Interviewer) -> Rules:
    return Rules(**interviewer.rules)


def _encodes(interviewer: Interviewer) -> bool:
    return any(interviewer.round.parts[p].tests["of"] == "encoding" for p in interviewer.parts)


def _distance(rules: Rules) -> int:
    return len(vars(rules).items() - vars(HOUSE).items())


SUBJECT = Bpe()
