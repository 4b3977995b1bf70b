"""What the mock engine asks of the question about stop sequences."""

from collections.abc import Iterator, Sequence

from bpekata.runner.calls import Step
from bpekata.solutions.k13_stream_decode import decode_stream
from bpekata.solutions.k25_stop_sequences import until_stop
from bpekata.subjects.functions.subject import FunctionSubject
from bpekata.subjects.stopping.mistakes import MISTAKES, UNTIL_STOP


def _has_one_stop(pieces: object, stops: Sequence[str]) -> bool:
    return len(stops) == 1


class Stopping(FunctionSubject):
    mistakes = MISTAKES
    scopes = {"one-stop": (_has_one_stop, UNTIL_STOP)}  # noqa: RUF012

    def working(self, step: Step) -> Iterator[str]:
        pieces, *vocab, stops = step.args or ()
        if vocab:
            pieces = list(decode_stream(pieces, *vocab))
            yield f"As finished characters, the ids come to `{pieces!r}`."
        so_far = ""
        for number, text in enumerate(until_stop(pieces, stops), 1):
            so_far += text
            when = f"After `{pieces[number - 1]!r}`" if number <= len(pieces) else "At the end"
            yield f"{when}, the reader has seen `{so_far!r}`."


SUBJECT = Stopping()
