"""What the mock engine asks of the question about the given slow tokenizer."""

from collections.abc import Iterator

from bpekata.notation import show_tokens
from bpekata.runner.calls import Step
from bpekata.solutions.k24_given_slow import slow_tokenize
from bpekata.subjects.functions.subject import FunctionSubject
from bpekata.subjects.passes.mistakes import MISTAKES


class Passes(FunctionSubject):
    mistakes = MISTAKES

    def working(self, step: Step) -> Iterator[str]:
        data, alphabet = step.args or ()
        for new_id in range(256, len(alphabet)):
            tokens = [alphabet[each] for each in slow_tokenize(data, alphabet[: new_id + 1])]
            yield f"The pass for `{alphabet[new_id]!r}` leaves `{show_tokens(tokens, 200)}`."


SUBJECT = Passes()
