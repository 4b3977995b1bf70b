"""How a call comes to its result, a line for each step."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from bpekata.notation import show_tokens
from bpekata.solutions.k23_unknown_runs import fewest_tokens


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
    yield f"Its tokens are `{show_tokens(tokens, 200)}`, and no fewer spell it."


WORKING: dict[str, Callable[..., Iterator[str]]] = {
    "encode": _matching,
    "encode_stream": _matching_a_stream,
    "fewest_tokens": _fewest,
}
