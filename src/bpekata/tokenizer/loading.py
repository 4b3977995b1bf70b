"""Load a model file with kata 17, or GPT-2's two files with kata 18."""

import json
import os
import tempfile
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec

from bpekata.errors import ModelError
from bpekata.solutions import k17_save_load, k18_gpt2
from bpekata.tokenizer.blocks import GPT2_PATTERN
from bpekata.tokenizer.classes import Tokenizer, for_pattern, numbered
from bpekata.tokenizer.limits import HIGHEST_ID, LARGEST_FILE
from bpekata.tokenizer.parts import Parts

_GPT2 = "openai-community/gpt2"
_GPT2_FILES = ("vocab.json", "merges.txt")
_MOST_SPECIALS = 100

Shape = TypeVar("Shape")
Id = Annotated[int, msgspec.Meta(ge=0, le=HIGHEST_ID)]


class _ModelFile(msgspec.Struct):
    version: Literal[1]
    pattern: str
    merges: list[tuple[int, int]]
    special_tokens: dict[Any, int]


def load(model: str | os.PathLike[str], parts: Parts | None = None) -> Tokenizer:
    """Return the tokenizer in a model file, in a folder with GPT-2's two files, or named "gpt2".

    Whatever is wrong with it raises `ModelError`, a ValueError.
    """
    try:
        if files := gpt2_files(model):
            return _load_gpt2(*files, parts or Parts())
        return _load_file(Path(model), parts or Parts())
    except ModelError as error:
        raise ModelError(f"cannot load {model}: {error}") from None
    except OSError as error:
        raise ModelError(f"cannot load {error.filename or model}: {error.strerror}") from None


def gpt2_files(model: str | os.PathLike[str]) -> tuple[Path, Path] | None:
    """Return vocab.json and merges.txt, if that is what `model` stands for."""
    if (path := Path(model)).is_dir():
        if missing := [name for name in _GPT2_FILES if not (path / name).is_file()]:
            raise ModelError(f"it is a folder with no {' or '.join(missing)}")
        vocab, merges = (path / name for name in _GPT2_FILES)
    elif model == "gpt2" and not path.exists():
        vocab, merges = map(_download, _GPT2_FILES)
    else:
        return None
    return vocab, merges


def _download(name: str) -> Path:
    try:
        from huggingface_hub import hf_hub_download, try_to_load_from_cache
    except ImportError:
        raise ModelError("downloading it needs: pip install huggingface_hub") from None
    if isinstance(kept := try_to_load_from_cache(_GPT2, name), str):
        return Path(kept)
    try:
        return Path(hf_hub_download(_GPT2, name))
    except Exception as error:  # Each HTTP library has errors of its own.
        raise ModelError(
            f"{_GPT2} could not be downloaded ({type(error).__name__}). Check the network, or"
            " give a folder with its vocab.json and merges.txt"
        ) from None


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise ModelError(f"{path.name} is over the limit of {LARGEST_FILE // 10**6} MB")
    return data


def _read_json(path: Path, shape: type[Shape]) -> Shape:
    try:
        return msgspec.convert(json.loads(_read(path)), shape)  # `json` also reads UTF-16.
    except ModelError:
        raise
    except msgspec.ValidationError as error:
        raise ModelError(f"{path.name} is not valid: {error}") from None
    except (ValueError, RecursionError) as error:
        raise ModelError(f"{path.name} is truncated, or is not JSON ({error})") from None


def _load_file(path: Path, parts: Parts) -> Tokenizer:
    document = _read_json(path, _ModelFile)
    # Kata 17 is promised plain UTF-8, which a file that an editor has saved may not be.
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "model.json")
        plain.write_text(json.dumps(msgspec.structs.asdict(document)), encoding="ascii")
        model = (parts.mine("save_load") or k17_save_load).load(plain)
    tokenizer = for_pattern(model.pattern, parts)
    tokenizer.adopt(model.merges)
    tokenizer.register_special_tokens(model.special_tokens)
    return tokenizer


def _load_gpt2(vocab_json: Path, merges_txt: Path, parts: Parts) -> Tokenizer:
    ids = _read_json(vocab_json, dict[str, Id]).values()
    if len(set(ids)) < len(ids):
        raise ModelError("vocab.json must give each token an id of its own")
    _read(merges_txt)
    try:
        files = k18_gpt2.load(vocab_json, merges_txt)
    except KeyError as error:
        raise ModelError(f"its files hold {error}, which stands for no byte") from None
    except ValueError:
        raise ModelError("merges.txt must be UTF-8, with two tokens on each line") from None

    tokens = [*(bytes([byte]) for byte in range(256)), *map(b"".join, files.ranks)]
    if lacking := set(tokens) - files.ids.keys():
        raise ModelError(f"vocab.json has no id for {min(lacking)[:40]!r}")
    tokenizer = for_pattern(GPT2_PATTERN, parts)
    ordinary = [files.ids[token] for token in tokens]
    tokenizer.adopt(numbered(files.ranks), ordinary)
    # What no merge makes is a special token, as <|endoftext|> is.
    others = {i: files.tokens[i].decode(errors="replace") for i in sorted(set(ids) - set(ordinary))}
    if len(others) > _MOST_SPECIALS:
        raise ModelError(f"merges.txt is truncated: no merge makes {len(others):,} of the tokens")
    tokenizer.register_special_tokens({token: i for i, token in others.items()})
    return tokenizer
