"""A tokenizer as the tokenizer.json that Hugging Face's `tokenizers` loads."""

from typing import Any

from bpekata.errors import ModelError
from bpekata.solutions import k18_gpt2
from bpekata.tokenizer.classes import Tokenizer

_BYTE_LEVEL = {
    "type": "ByteLevel",
    "add_prefix_space": False,
    "trim_offsets": False,
    "use_regex": False,
}
_VERBATIM = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)


def as_hugging_face(tokenizer: Tokenizer) -> dict[str, Any]:
    def spelled(token: bytes) -> str:
        return token.decode("latin-1").translate(k18_gpt2.STAND_INS)

    specials = tokenizer.special_tokens
    special_ids = set(specials.values())
    vocab = {spelled(token): i for i, token in tokenizer.vocab.items() if i not in special_ids}
    if clashing := specials.keys() & vocab.keys():
        raise ModelError(
            f"tokenizer.json cannot tell the special {min(clashing)!r} from a plain token"
        )
    split = {"type": "Split", "pattern": {"Regex": tokenizer.pattern}, "behavior": "Isolated"}
    splits = [{**split, "invert": False}] if tokenizer.pattern else []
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
            "merges": [[spelled(left), spelled(right)] for left, right in tokenizer.merges],
        },
    }
