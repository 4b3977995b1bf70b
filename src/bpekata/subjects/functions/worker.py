"""Work a candidate's calls on the round's reference, and note which rules the results show."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from bpekata.checks.outcomes import VALUE_ERROR, Raised, outcome
from bpekata.interviewer.replies import MAX_CALL_SIZE, MAX_CALLS, TOO_LONG, Example, Reply
from bpekata.runner.calls import Step
from bpekata.subjects.functions import calls
from bpekata.subjects.interviewer import Interviewer
from bpekata.subjects.script import Part, Round

_QUOTED = re.compile(r"""(?<!\w)b?(["'`])([^"'`]{1,60})\1(?!\w)""")


@dataclass(frozen=True)
class FunctionWorker:
    interviewer: Interviewer
    module_with: Callable[[str | None], object]  # the functions, with one mistake or none
    working: Callable[[Step], Iterator[str]]

    @property
    def round(self) -> Round:
        return self.interviewer.round

    @property
    def _parts(self) -> list[Part]:
        return [self.round.parts[name] for name in self.interviewer.parts]

    @property
    def _examples(self) -> list[str]:
        """Those of the latest part that has any. An estimate has no one right value."""
        return [part.examples for part in self._parts if part.examples][-1]

    def written_calls(self, text: str, earlier: Sequence[Reply]) -> list[str]:
        return [text[call.start : call.end] for call in self._written(text)]

    def spoken_calls(self, text: str, earlier: Sequence[Reply], function: str) -> list[str]:
        """Return the latest example, with the text that is in quotes as its first argument."""
        with suppress(ValueError):
            if quoted := _QUOTED.search(text):
                example = self._step(self._examples[0])
                return [calls.shown(calls.with_text(self.round, example, quoted[2]))]
        return []

    def work(self, asked: Sequence[str], earlier: Sequence[Reply], steps: bool, /) -> Reply | None:
        if len(asked) > MAX_CALLS or any(len(call) > MAX_CALL_SIZE for call in asked):
            return TOO_LONG
        done = [note["call"] for reply in earlier for note in reply.worked]
        if not asked:
            is_being_discussed = earlier and earlier[-1].worked
            asked = [done[-1] if is_being_discussed else self._examples[0]]
        try:
            written = [each for call in asked for each in self._written(call)]
            return self._reply(list(self._asked(written, done)), steps)
        except (ValueError, TypeError, LookupError):
            like = self._examples[0]
            return Reply(f"I cannot work that call. Write out its arguments, as in `{like}`.")

    def another(self, earlier: Sequence[Reply]) -> Reply | None:
        done = [note["call"] for reply in earlier for note in reply.worked]
        steps = map(self._step, self._parts[-1].examples[1:])
        unused = next((step for step in steps if calls.shown(step) not in done), None)
        return self._reply([unused], False) if unused else None

    def _written(self, utterance: str) -> list[calls.Written]:
        functions = {part.function for part in self._parts if part.examples}
        return list(calls.written_calls(utterance, functions))

    def _step(self, example: str) -> Step:
        return calls.example_step(self.round, example)

    def _asked(self, written: list[calls.Written], done: list[str]) -> Iterator[Step]:
        """An argument that is left out is the one from the latest call of that function."""
        offered = [each for part in self._parts for each in part.examples[:1]]
        known = [*map(self._step, [*offered, *done])]
        for call in written:
            like = [step for step in known if step.name == calls.function_of(call.node)][-1]
            known.append(calls.step_of(self.round, call.node, like.args or ()))
            yield known[-1]

    def _reply(self, steps: list[Step], with_working: bool) -> Reply:
        said = [self.told(step, with_working) for step in steps]
        result = self._result(steps[-1])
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
        rule = self.round.knowledge.rules[topic]
        if (
            rule.part not in self.interviewer.parts
            or self.round.parts[rule.part].function != step.name
        ):
            return False
        _, *others = rule.answers
        call = calls.collected(self.round, step)
        return any(
            outcome(call.run, self.module_with(each)) != self._result(step) for each in others
        )

    def _result(self, step: Step) -> object:
        """Return the right result. Arguments that the function is not for raise ValueError."""
        result = outcome(calls.collected(self.round, step).run, self.module_with(None))
        if isinstance(result, Raised) and result != VALUE_ERROR:
            raise ValueError(f"{step} is not a call that can be worked")
        return result

    def told(self, step: Step, with_working: bool = False) -> str:
        """Return a call and its right result, as a sentence."""
        result, lines = self._result(step), []
        gives = "gives" if calls.collected(self.round, step)[0] is step else "yields, in all,"
        in_words = "raises `ValueError`" if result == VALUE_ERROR else f"{gives} `{result!r}`"
        with suppress(ValueError):
            lines = list(self.working(step)) if with_working else []
        return "\n".join([f"`{calls.shown(step)}` {in_words}.", *lines])
