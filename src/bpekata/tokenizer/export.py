"""A tokenizer as the tokenizer.json that Hugging Face's `tokenizers` loads."""

from typing import Any

from bpekata.errors import ModelError
from bpekata.tokenizer.classes import Tokenizer
from bpekata.tokenizer.dialects import to_oniguruma
from bpekata.tokenizer.pretrained import PretrainedTokenizer
from bpekata.tokenizer.stand_ins import respellings, to_stand_ins

_BYTE_LEVEL = {
    "type": "ByteLevel",
    "add_prefix_space": False,
    "trim_offsets": False,
    "use_regex": False,
}
_VERBATIM = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)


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
    decoder: dict[str, Any] = _BYTE_LEVEL
    if steps := respellings(specials):
        decoder = {"type": "Sequence", "decoders": [*steps, _BYTE_LEVEL]}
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
        "decoder": decoder,
        "model": {
            "type": "BPE",
            "vocab": vocab | specials,  # A special that is not here is given the next free id.
            "merges": [
                [to_stand_ins(left), to_stand_ins(right)] for left, right in tokenizer.merges
            ],
        },
    }
