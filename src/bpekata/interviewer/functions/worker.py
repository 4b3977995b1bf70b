"""Work a candidate's calls on the round's reference, and note which rules the results show."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from types import SimpleNamespace

from bpekata.checks.outcomes import VALUE_ERROR, Raised, outcome
from bpekata.checks.wrong_functions import wrong_function
from bpekata.course.rounds import TESTED_IN, Round, Stage
from bpekata.interviewer.functions import calls
from bpekata.interviewer.functions.working import working
from bpekata.interviewer.replies import Example, Reply, Request
from bpekata.interviewer.subject import Claim, Subject
from bpekata.runner.calls import Step

MAX_CALL_CHARS = 200  # characters
MAX_CALLS = 4  # in one utterance
_QUOTED = re.compile(r"""(?<!\w)b?(["'`])([^"'`]{1,60})\1(?!\w)""")


@dataclass(frozen=True)
class FunctionWorker:
    round: Round
    subject: Subject
    parts: Sequence[str]  # those that the candidate has been given

    def without_calls(self, utterance: str) -> str:
        for call in reversed(self._written(utterance)):
            utterance = f"{utterance[: call.start]} § {utterance[call.end :]}"
        return utterance

    def claims(self, rule: str, utterance: str) -> list[Claim]:
        return []

    def illustration(self, rule: str, text: str) -> str:
        return ""

    def work(self, utterance: str, earlier: Sequence[Reply], request: Request) -> Reply | None:
        done = [note["call"] for reply in earlier for note in reply.worked]
        written, examples = self._written(utterance), self._stage().examples
        if len(written) > MAX_CALLS or any(w.end - w.start > MAX_CALL_CHARS for w in written):
            limit = f"{MAX_CALLS} calls at a time, of {MAX_CALL_CHARS} characters each"
            return Reply(f"That is more than I can work by hand. Keep to {limit}.")
        unused = [each for each in examples[1:] if calls.shown(self._step(each)) not in done]
        quoted = _QUOTED.search(utterance) if request.is_vague else None
        try:
            if written:
                steps = list(self._asked(written, done))
            elif not self.round.stages[self.parts[-1]].examples:
                return None  # An estimate has no one right value.
            elif quoted:
                steps = [calls.with_text(self.round, self._step(examples[0]), quoted[2])]
            elif request.another and unused:
                steps = [self._step(unused[0])]
            elif request.steps:
                is_mine = re.search(r"(?i)\b(the|your) example", utterance)
                steps = [self._step(done[-1] if done and not is_mine else examples[0])]
            else:
                return None
            return self._reply(steps, request.steps)
        except (ValueError, TypeError, LookupError):
            return Reply(
                f"I cannot work that call. Write out its arguments, as in `{examples[0]}`."
            )

    def _stage(self) -> Stage:
        """Return the latest stage that has examples."""
        return [s for part in self.parts if (s := self.round.stages[part]).examples][-1]

    def _written(self, utterance: str) -> list[calls.Written]:
        stages = (self.round.stages[part] for part in self.parts)
        return list(calls.written_calls(utterance, {s.function for s in stages if s.examples}))

    def _step(self, example: str) -> Step:
        return calls.example_step(self.round, example)

    def _asked(self, written: list[calls.Written], done: list[str]) -> Iterator[Step]:
        """An argument that is left out is the one from the latest call of that function."""
        offered = [each for part in self.parts for each in self.round.stages[part].examples[:1]]
        known = [*map(self._step, [*offered, *done])]
        for call in written:
            like = [step for step in known if step.name == calls.function_of(call.node)][-1]
            known.append(calls.step_of(self.round, call.node, like.args or ()))
            yield known[-1]

    def _reply(self, steps: list[Step], with_working: bool) -> Reply:
        said = [told(self.round, step, with_working) for step in steps]
        result = result_of(self.round, steps[-1])
        return Reply(
            "\n".join(said),
            [topic for topic in self.round.topics if any(self._shows(topic, s) for s in steps)],
            example=Example(
                calls.shown(steps[-1]), "ValueError" if result == VALUE_ERROR else result
            ),
            worked=[{"call": calls.shown(step)} for step in steps],
        )

    def _shows(self, topic: str, step: Step) -> bool:
        """Say whether a call would have given another result under another value of a rule."""
        stage = self.round.stages[TESTED_IN[topic]]
        if stage.function != step.name:
            return False
        _, *others = self.subject.rules[topic]
        modules = (SimpleNamespace(**{step.name: wrong_function(step.name, v)}) for v in others)
        call = calls.collected(self.round, step)
        return any(outcome(call.run, each) != result_of(self.round, step) for each in modules)


def result_of(round: Round, step: Step) -> object:
    """Return the right result. Arguments that the function is not meant for raise ValueError."""
    result = outcome(calls.collected(round, step).run, round.reference())
    if isinstance(result, Raised) and result != VALUE_ERROR:
        raise ValueError(f"{step} is not a call that can be worked")
    return result


def told(round: Round, step: Step, with_working: bool = False) -> str:
    """Return a call and its right result, as a sentence."""
    result, lines = result_of(round, step), []
    gives = "gives" if calls.collected(round, step)[0] is step else "yields, in all,"
    outcome_in_words = "raises `ValueError`" if result == VALUE_ERROR else f"{gives} `{result!r}`"
    with suppress(ValueError):
        lines = list(working(step)) if with_working else []
    return "\n".join([f"`{calls.shown(step)}` {outcome_in_words}.", *lines])
