"""Encode with whichever of a learner's katas suits the model best."""

from collections.abc import Callable, Iterable, Iterator

from bpekata.tokenizer.classes import Tokenizer
from bpekata.tokenizer.loading import gpt2_files
from bpekata.tokenizer.specials import cut_at_specials


def encode_with_parts(
    tokenizer: Tokenizer, model: str, pieces: Iterable[str], allowed: str
) -> Iterator[list[int]]:
    """Yield lists of ids. `model` is what the tokenizer was loaded from."""
    if (encode := _whole_encoder(tokenizer, model)) is None:
        yield from tokenizer.encode_stream(pieces, allowed)
        return
    for each in cut_at_specials(
        "".join(pieces), tokenizer.special_tokens, allowed, tokenizer.parts
    ):
        yield encode(each) if isinstance(each, str) else [each]


def _whole_encoder(tokenizer: Tokenizer, model: str) -> Callable[[str], list[int]] | None:
    """Return a learner's encoder to take the tokenizer's place. Kata 9 works within that."""
    parts, pattern = tokenizer.parts, tokenizer.pattern
    if files := gpt2_files(model):
        return mine.load(*files).encode if (mine := parts.mine(18)) else None
    if parts.mine(9) or not (mine := parts.mine(14 if pattern else 12)):
        return None
    arguments = (tokenizer.merges, pattern) if pattern else (tokenizer.merges,)
    return lambda text: mine.encode(text, *arguments)
