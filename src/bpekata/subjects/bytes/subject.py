"""What the mock engine asks of the bytes question."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from types import SimpleNamespace

from bpekata.checks.spy import Spy
from bpekata.course.catalogue import find
from bpekata.grading.edit_tasks import RepairTarget
from bpekata.markdown import bullets
from bpekata.runner.answer import Answer
from bpekata.runner.failure import Failure
from bpekata.runner.runner import Runner
from bpekata.runner.snapshot import Snapshot
from bpekata.subjects.bytes import hidden_tests
from bpekata.subjects.bytes.assumptions import find_assumptions
from bpekata.subjects.bytes.hidden_tests import EXAMPLE, EXAMPLE_TEXT
from bpekata.subjects.bytes.mistakes import mistake_names, tokenizer_class
from bpekata.subjects.bytes.reference import Tokenizer
from bpekata.subjects.bytes.working import BytesWork
from bpekata.subjects.classes.comparing import first_wrong
from bpekata.subjects.classes.worker import ClassWorker
from bpekata.subjects.interviewer import Interviewer
from bpekata.subjects.script import CHANGE, Round, rounds
from bpekata.subjects.subject import (
    ExampleCall,
    Findings,
    Setting,
    Subject,
    Tried,
    as_far_as_written,
)

_TRAINING = BytesWork("train", *EXAMPLE, offered=True)
_ENCODING = BytesWork("encode", *EXAMPLE, EXAMPLE_TEXT)


class Bytes(Subject):
    setting = Setting("Vocab size", 258)

    def draw_rules(self, seed: int) -> dict[str, str]:
        return Random(f"interviewer {seed}").choices(rounds()["bytes"].all_rules)[0]

    def opening(self, interviewer: Interviewer) -> str:
        round, rules = interviewer.round, interviewer.rules
        encoded = f"`{_ENCODING.call}` then gives `{_ENCODING.result(rules)}`."
        example = f"For example, {_TRAINING.told(rules)} {encoded}"
        return "\n\n".join([round.question, example, round.task])

    def blanks(self, round: Round) -> dict[str, str]:
        return {}

    def worker(self, interviewer: Interviewer) -> ClassWorker:
        every = interviewer.round.all_rules
        return ClassWorker(_TRAINING, interviewer.rules, every, every)

    def first_example_worked(self, interviewer: Interviewer) -> str:
        _, *working = replace(_TRAINING, steps=True).learning(interviewer.rules)
        return f"If they ask how the example comes about:\n\n{bullets(working)}"

    def run_example(self, runner: Runner, snapshot: Snapshot, interviewer: Interviewer) -> Tried:
        ids = _ENCODING.result(interviewer.rules)
        return as_far_as_written(*runner.run(_round_trip, snapshot, _ENCODING, ids))

    def run_input(
        self,
        runner: Runner,
        snapshot: Snapshot,
        interviewer: Interviewer,
        text: str,
        threshold: int,
    ) -> Tried:
        work = BytesWork("encode", text, threshold, text)
        return as_far_as_written(*runner.run(_round_trip, snapshot, work, None))

    def test_part(self, answer: Answer, interviewer: Interviewer, part: str) -> Iterator[Failure]:
        if part == CHANGE:
            calls = hidden_tests.after_a_change(_change(interviewer))
        else:
            calls = hidden_tests.CALLS[interviewer.round.parts[part].tests["of"]](interviewer.rules)
        return first_wrong(answer, self.repair_target(interviewer, part).right, calls)

    def examine(self, answer: Answer, interviewer: Interviewer) -> Iterator[Findings]:
        return find_assumptions(answer, interviewer)

    def repair_target(self, interviewer: Interviewer, part: str) -> RepairTarget:
        kata = replace(find(interviewer.round.kata), probes=[])  # They are for its functions.
        change = _change(interviewer) if part == CHANGE else ""
        right = SimpleNamespace(Tokenizer=partial(Tokenizer, interviewer.rules, change))
        return RepairTarget(kata, right)

    def mistakes_to_catch(self, interviewer: Interviewer) -> list[str]:
        return mistake_names(interviewer.rules)

    def code_with(self, interviewer: Interviewer, mistake: str | None) -> dict[str, object]:
        names = [mistake] if mistake else []
        return {"Tokenizer": tokenizer_class(names, interviewer.rules, _change(interviewer))}


def _change(interviewer: Interviewer) -> str:
    return interviewer.change.name if interviewer.change else ""


def _round_trip(answer: Answer, work: BytesWork, right: list[int] | None) -> Iterator[ExampleCall]:
    """Train, encode and decode. What is expected is shown only if the right ids are given."""
    tokenizer, guard = Spy.on(answer).Tokenizer(), answer.guard
    tokenizer.train(work.corpus, work.threshold)
    output, ids = guard.output, tokenizer.encode(work.argument)
    expected_ids, expected_text = (repr(right), repr(work.argument)) if right else (None, None)
    call = f"{work.call} after {work.training}"
    yield ExampleCall(call, expected_ids, repr(ids), output + guard.output)
    yield ExampleCall(f"decode({ids})", expected_text, repr(tokenizer.decode(ids)), guard.output)


SUBJECT = Bytes()
