"""GPT-2's layout: a vocab and a list of merges in two files, from a folder or from the hub."""

from pathlib import Path
from typing import Any

import msgspec
import regex

from bpekata.errors import ModelError
from bpekata.tokenizer.added_tokens import AddedToken, Id
from bpekata.tokenizer.blocks import GPT2_PATTERN
from bpekata.tokenizer.declared_tokens import TokenizerConfig, declared_tokens, read_if_present
from bpekata.tokenizer.reading import read_json, read_lines
from bpekata.tokenizer.stand_ins import to_bytes

NAMES = [("vocab.json", "merges.txt"), ("encoder.json", "vocab.bpe")]

_REPOSITORY = "openai-community/gpt2"
_SPLITS_AS_GPT2 = regex.compile(r"(GPT2|Roberta|Bart|Longformer|LED|CodeGen)Tokenizer(Fast)?")
# These tokenizer classes and model types have RoBERTa's special tokens without declaring them.
_LIKE_ROBERTA = regex.compile(r"(?i)(Roberta|Bart|Longformer|LED)(Tokenizer(Fast)?)?")


class _ModelConfig(msgspec.Struct):
    model_type: str | None = None


def download() -> list[Path]:
    """Return GPT-2's two files, downloading them the first time."""
    try:
        import huggingface_hub as hub
        from huggingface_hub.constants import HF_HUB_ETAG_TIMEOUT
    except ImportError:
        raise ModelError("to download it, first run: pip install huggingface_hub") from None

    def fetch(name: str) -> str:
        if isinstance(cached := hub.try_to_load_from_cache(_REPOSITORY, name), str):
            return cached
        # A download retries for half a minute. This fails at once if the hub is out of reach.
        hub.get_hf_file_metadata(hub.hf_hub_url(_REPOSITORY, name), timeout=HF_HUB_ETAG_TIMEOUT)
        return str(hub.hf_hub_download(_REPOSITORY, name))

    try:
        return [Path(fetch(name)) for name in NAMES[0]]
    except Exception as error:  # Each HTTP library has errors of its own.
        raise ModelError(
            f"{_REPOSITORY} could not be downloaded ({type(error).__name__}). Check the network,"
            " or give a folder with its tokenizer.json"
        ) from None


def as_document(vocab_file: Path, merges_file: Path, *extras: Path) -> dict[str, Any]:
    """Return the tokenizer.json that says the same as these files."""
    vocab = read_json(vocab_file, dict[str, Id])
    lines = [line for line in read_lines(merges_file) if line and not line.startswith("#version")]
    merges = [line.split() for line in lines]
    if any(len(merge) != 2 for merge in merges):
        raise ModelError(f"{merges_file.name} must have two tokens on each line")

    config = read_if_present(extras, "tokenizer_config.json", TokenizerConfig)
    if config.tokenizer_class and not _SPLITS_AS_GPT2.fullmatch(config.tokenizer_class):
        raise ModelError(
            f"{config.tokenizer_class} may not split as GPT-2 does: add the model's tokenizer.json"
        )
    made = {*map("".join, merges), *(text for text in vocab if len(text) == 1 and to_bytes(text))}
    unmade = [text for text in vocab if text not in made]
    ids = vocab | {_decoded(text): vocab[text] for text in unmade}

    kind = config.tokenizer_class or read_if_present(extras, "config.json", _ModelConfig).model_type
    if _LIKE_ROBERTA.fullmatch(kind or ""):
        implied = [token for token in _robertas_specials(config) if token.content in ids]
        added = dict[int, AddedToken]()
    else:  # A token that no merge makes is special, as <|endoftext|> is.
        implied = []
        added = {vocab[text]: AddedToken(_decoded(text), special=True) for text in unmade}
    declared = {token.id: token for token in declared_tokens(extras, ids, implied=implied)}
    for text in unmade:
        if vocab[text] not in declared and _could_be_merged(text, made):
            raise ModelError(f"{merges_file.name} is truncated: no merge makes {text[:40]!r}")

    added |= declared
    vocab = {text: i for text, i in vocab.items() if text in made or i not in added}
    vocab |= {token.content: i for i, token in added.items()}
    return {
        "version": "1.0",
        "added_tokens": [{**msgspec.to_builtins(added[i]), "id": i} for i in sorted(added)],
        "pre_tokenizer": _byte_level(bool(config.add_prefix_space)),
        "decoder": _byte_level(False),
        "model": {"type": "BPE", "vocab": vocab, "merges": merges},
    }


def _robertas_specials(config: TokenizerConfig) -> list[AddedToken]:
    mask = config.mask_token if isinstance(config.mask_token, str) else "<mask>"
    others = [AddedToken(text, special=True) for text in ("<s>", "</s>", "<unk>", "<pad>")]
    return [*others, AddedToken(mask, special=True, lstrip=True)]


def _byte_level(add_prefix_space: bool) -> dict[str, Any]:
    return {"type": "ByteLevel", "add_prefix_space": add_prefix_space, "trim_offsets": False}


def _decoded(spelling: str) -> str:
    """Return a special token's text, which may or may not be spelled in byte stand-ins."""
    try:
        return (to_bytes(spelling) or b"").decode() or spelling
    except UnicodeDecodeError:
        return spelling


def _could_be_merged(spelling: str, made: set[str]) -> bool:
    """Say whether a token is two others joined, within one chunk, as a merge's result would be."""
    text = (to_bytes(spelling) or b"").decode(errors="ignore")
    cuts = range(1, min(len(spelling), 1000))
    is_joined = any(spelling[:i] in made and spelling[i:] in made for i in cuts)
    return is_joined and len(regex.findall(GPT2_PATTERN, text)) < 2
