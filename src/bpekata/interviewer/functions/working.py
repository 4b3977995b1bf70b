"""How a call comes to its result, a line for each step."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from bpekata.notation import show_tokens
from bpekata.runner.calls import Step
from bpekata.solutions.k13_stream_decode import decode_stream
from bpekata.solutions.k23_unknown_runs import fewest_tokens
from bpekata.solutions.k24_given_slow import slow_tokenize
from bpekata.solutions.k25_stop_sequences import until_stop

_WIDTH = 200


def working(step: Step) -> Iterator[str]:
    return _BY_FUNCTION[step.name](*step.args or ())


def _matching(text: str, vocab: Mapping[str, int], unknown_id: int) -> Iterator[str]:
    while text:
        token = max(filter(text.startswith, vocab), key=len, default="")
        found = f"the longest token is `{token!r}`" if token else "no token starts"
        yield f"At `{text!r}`, {found}."
        text = text[len(token) or 1 :]


def _matching_a_stream(
    pieces: Sequence[str], vocab: Mapping[str, int], unknown_id: int
) -> Iterator[str]:
    yield "The cuts make no difference."
    yield from _matching("".join(pieces), vocab, unknown_id)


def _fewest(text: str, vocab: Mapping[str, int]) -> Iterator[str]:
    spelled = {token_id: token for token, token_id in vocab.items()}
    tokens = [spelled[token_id] for token_id in fewest_tokens(text, vocab)]
    yield f"Its tokens are `{show_tokens(tokens, _WIDTH)}`, and no fewer spell it."


def _passes(data: bytes, alphabet: Sequence[bytes]) -> Iterator[str]:
    for new_id in range(256, len(alphabet)):
        tokens = [alphabet[each] for each in slow_tokenize(data, alphabet[: new_id + 1])]
        yield f"The pass for `{alphabet[new_id]!r}` leaves `{show_tokens(tokens, _WIDTH)}`."


def _stopping(pieces: Sequence[str], stops: Sequence[str]) -> Iterator[str]:
    so_far = ""
    for number, text in enumerate(until_stop(pieces, stops), 1):
        so_far += text
        when = f"After `{pieces[number - 1]!r}`" if number <= len(pieces) else "At the end"
        yield f"{when}, the reader has seen `{so_far!r}`."


def _stopping_ids(
    ids: Sequence[int], vocab: Mapping[int, bytes], stops: Sequence[str]
) -> Iterator[str]:
    pieces = list(decode_stream(ids, vocab))
    yield f"As finished characters, the ids come to `{pieces!r}`."
    yield from _stopping(pieces, stops)


_BY_FUNCTION: dict[str, Callable[..., Iterator[str]]] = {
    "encode": _matching,
    "encode_stream": _matching_a_stream,
    "fewest_tokens": _fewest,
    "tokenize": _passes,
    "until_stop": _stopping,
    "decode_until_stop": _stopping_ids,
}
