"""Gather the added tokens that a model's folder declares, with their flags.

A token may be declared in several places. As in Hugging Face's `transformers`, the later wins:

1. added_tokens.json, which gives only ids
2. entries such as `mask_token` in tokenizer_config.json, and then in special_tokens_map.json
3. tokenizer.json
4. `added_tokens_decoder` in tokenizer_config.json
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from bpekata.tokenizer.added_tokens import AddedToken, Content, Id
from bpekata.tokenizer.reading import Shape, read_json

FILES = ("tokenizer_config.json", "special_tokens_map.json", "added_tokens.json")

_Entry = Content | AddedToken | None  # A bare string gives no flags.


class _SpecialTokens(msgspec.Struct):
    bos_token: _Entry = None
    eos_token: _Entry = None
    unk_token: _Entry = None
    sep_token: _Entry = None
    pad_token: _Entry = None
    cls_token: _Entry = None
    mask_token: _Entry = None
    additional_special_tokens: list[_Entry] | None = None
    extra_special_tokens: list[_Entry] | dict[str, _Entry] | None = None

    def entries(self) -> Iterator[str | AddedToken]:
        extra = self.extra_special_tokens or []
        entries = [self.bos_token, self.eos_token, self.unk_token, self.sep_token, self.pad_token]
        entries += [self.cls_token, self.mask_token, *(self.additional_special_tokens or [])]
        entries += extra.values() if isinstance(extra, dict) else extra
        return filter(None, entries)


class TokenizerConfig(_SpecialTokens):
    tokenizer_class: str | None = None
    add_prefix_space: bool | None = None
    added_tokens_decoder: dict[Id, AddedToken] = {}


def read_if_present(files: Sequence[Path], name: str, shape: type[Shape]) -> Shape:
    """Return the JSON of the file with this name. A missing file counts as an empty object."""
    file = next((file for file in files if file.name == name), None)
    return read_json(file, shape) if file else msgspec.convert({}, shape)


def declared_tokens(
    files: Sequence[Path],
    vocab: Mapping[str, int],
    listed: Sequence[AddedToken] = (),
    implied: Sequence[AddedToken] = (),
) -> list[AddedToken]:
    """Return the tokens in the order of their ids.

    `listed` are those of a tokenizer.json. Any file's flags override those of the `implied`.
    """
    config = read_if_present(files, "tokenizer_config.json", TokenizerConfig)
    special_map = read_if_present(files, "special_tokens_map.json", _SpecialTokens)
    added_ids = read_if_present(files, "added_tokens.json", dict[Content, Id])
    entries = [*config.entries(), *special_map.entries()]
    specials = [each if isinstance(each, str) else each.content for each in entries]
    numbered = [*listed, *(replace(t, id=i) for i, t in config.added_tokens_decoder.items())]

    tokens = {
        text: AddedToken(text, normalized=text not in specials) for text in [*added_ids, *specials]
    }
    with_flags = [*implied, *entries, *numbered]
    tokens |= {each.content: each for each in with_flags if isinstance(each, AddedToken)}
    tokens.pop("", None)

    ids = {**vocab, **added_ids, **{token.content: token.id for token in numbered}}
    unnumbered = [text for text in tokens if text not in ids]
    ids |= {text: i for i, text in enumerate(unnumbered, max(ids.values(), default=-1) + 1)}
    return [
        replace(tokens[text], id=ids[text], special=tokens[text].special or text in specials)
        for text in sorted(tokens, key=ids.__getitem__)
    ]
