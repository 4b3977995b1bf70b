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
    """Return a learner's function that replaces our encoder. Their kata 9 runs inside ours."""
    parts, pattern = tokenizer.parts, tokenizer.pattern
    if files := gpt2_files(model):
        return mine.load(*files).encode if (mine := parts.mine("gpt2")) else None
    if parts.mine("fast_encode") or not (mine := parts.mine("regex_split" if pattern else "bytes")):
        return None
    arguments = (tokenizer.merges, pattern) if pattern else (tokenizer.merges,)
    return lambda text: mine.encode(text, *arguments)
