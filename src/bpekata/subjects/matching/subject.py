"""What the mock engine asks of the question about longest match."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from bpekata.runner.calls import Step
from bpekata.subjects.functions.subject import FunctionSubject
from bpekata.subjects.interviewer import Interviewer
from bpekata.subjects.matching import wrong_code
from bpekata.subjects.matching.mistakes import ENCODE, MISTAKES
from bpekata.subjects.matching.working import WORKING


def _has_single_unknowns(text: str, vocab: wrong_code.Vocab, unknown_id: int) -> bool:
    per_character = wrong_code.encode(text, vocab, unknown_id, joins_runs=False)
    has_no_run = per_character == wrong_code.encode(text, vocab, unknown_id)
    return has_no_run and unknown_id not in vocab.values()


class Matching(FunctionSubject):
    mistakes = MISTAKES
    scopes = {"single-unknowns": (_has_single_unknowns, ENCODE)}  # noqa: RUF012

    def working(self, step: Step) -> Iterator[str]:
        return WORKING[step.name](*step.args or ())

    def code_with(self, interviewer: Interviewer, mistake: str | None) -> dict[str, Any]:
        code = super().code_with(interviewer, mistake)
        if "part 2" not in interviewer.parts:  # Until then, each unknown character gives an id.
            code["encode"] = partial(wrong_code.encode, mistake=mistake or "", joins_runs=False)
        return code


SUBJECT = Matching()
