"""A tokenizer as the tokenizer.json that Hugging Face's `tokenizers` loads."""

import warnings
from typing import Any

from bpekata.errors import ModelError
from bpekata.solutions import k18_gpt2
from bpekata.tokenizer.classes import Tokenizer
from bpekata.tokenizer.dialects import to_oniguruma
from bpekata.tokenizer.hugging_face import to_bytes
from bpekata.tokenizer.pretrained import PretrainedTokenizer

_BYTE_LEVEL = {
    "type": "ByteLevel",
    "add_prefix_space": False,
    "trim_offsets": False,
    "use_regex": False,
}
_VERBATIM = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)


def to_stand_ins(token: bytes) -> str:
    """Return a token as GPT-2's files spell it, with a printable stand-in for each byte."""
    return token.decode("latin-1").translate(k18_gpt2.STAND_INS)


def as_hugging_face(tokenizer: Tokenizer) -> dict[str, Any]:
    """Return the tokenizer.json. If that might give other ids, raise `ModelError`."""
    if isinstance(tokenizer, PretrainedTokenizer):
        return tokenizer.document
    specials = tokenizer.special_tokens
    special_ids = set(specials.values())
    vocab = {to_stand_ins(token): i for i, token in tokenizer.vocab.items() if i not in special_ids}
    if clashing := specials.keys() & vocab.keys():
        raise ModelError(
            f"tokenizer.json cannot tell the special {min(clashing)!r} from a plain token"
        )
    for token in specials:
        if to_bytes(token) not in (None, token.encode()):
            message = (
                f"Hugging Face's tokenizers will encode {token!r} correctly, but decode it wrongly"
            )
            warnings.warn(f"{message}: it takes each character for one byte", stacklevel=2)
    splits = []
    if tokenizer.pattern:
        pattern = {"Regex": to_oniguruma(tokenizer.pattern)}
        splits.append(
            {"type": "Split", "pattern": pattern, "behavior": "Isolated", "invert": False}
        )
    return {
        "version": "1.0",
        "added_tokens": [
            {"id": specials[token], "content": token, "special": True, **_VERBATIM}
            for token in sorted(specials, key=specials.__getitem__)
        ],
        "normalizer": None,
        "pre_tokenizer": {"type": "Sequence", "pretokenizers": [*splits, _BYTE_LEVEL]},
        "post_processor": None,
        "decoder": _BYTE_LEVEL,
        "model": {
            "type": "BPE",
            "vocab": vocab | specials,  # A special that is not here is given the next free id.
            "merges": [
                [to_stand_ins(left), to_stand_ins(right)] for left, right in tokenizer.merges
            ],
        },
    }
