"""Work out what kind of model a path holds, and load it."""

import json
import os
import tempfile
from functools import partial
from pathlib import Path
from typing import Any, Literal

import msgspec

from bpekata.errors import ModelError
from bpekata.outputs import FileKind
from bpekata.solutions import k17_save_load
from bpekata.tokenizer import declared_tokens, gpt2_files, validation
from bpekata.tokenizer.classes import Tokenizer, for_pattern
from bpekata.tokenizer.parts import KataModules
from bpekata.tokenizer.pretrained import from_hugging_face
from bpekata.tokenizer.reading import LOADABLE, read_json


class _ModelFile(msgspec.Struct):
    version: Literal[1]
    pattern: str
    merges: list[tuple[int, int]]
    special_tokens: dict[Any, int]


class _Bpe(msgspec.Struct):
    vocab: dict[str, int]
    merges: list[Any]


class _TokenizerJson(msgspec.Struct):
    model: _Bpe


def _has_shape(shape: type[msgspec.Struct], path: Path) -> bool:
    try:
        read_json(path, shape)
    except ModelError:
        return False
    return True


MODEL_FILE = FileKind("a model file", partial(_has_shape, _ModelFile))
TOKENIZER_JSON = FileKind("a BPE tokenizer.json", partial(_has_shape, _TokenizerJson))


def load(
    model: str | os.PathLike[str], parts: KataModules | None = None, *, drop_unknown: bool = False
) -> Tokenizer:
    """Return the tokenizer in a model file, a tokenizer.json or a model's folder, or "gpt2".

    Whatever is wrong with it raises `ModelError`, a ValueError. With `drop_unknown`, text that the
    model has no id for is left out, as Hugging Face's `tokenizers` leaves it, and not refused.
    """
    validation.check_type("model", model, str | os.PathLike, "a path")
    parts = parts or KataModules()
    try:
        first, *others = model_files(model)
        if others and first.name != "tokenizer.json":
            return from_hugging_face(gpt2_files.as_document(first, *others), parts, drop_unknown)
        document = read_json(first, object)
        if isinstance(document, dict) and isinstance(document.get("model"), dict):
            return from_hugging_face(document, parts, drop_unknown, beside=others)
        return _from_model_file(document, parts)
    except ModelError as error:
        raise ModelError(f"cannot load {model}: {error}") from None
    except OSError as error:
        raise ModelError(f"cannot load {error.filename or model}: {error.strerror}") from None
    except (msgspec.ValidationError, UnicodeError, RecursionError) as error:
        raise ModelError(f"cannot load {model}: it is not valid: {error}") from None


def model_files(model: str | os.PathLike[str]) -> list[Path]:
    """Return the files that `model` stands for: one JSON file or GPT-2's two, then any extras."""
    path = Path(model)
    if model == "gpt2" and not path.exists():
        return gpt2_files.download()
    if not path.is_dir():
        return [path]
    present = {file.name for file in path.iterdir() if file.is_file()}
    extras = [name for name in declared_tokens.FILES if name in present]
    if "tokenizer.json" in present:
        return [path / name for name in ("tokenizer.json", *extras)]
    for names in gpt2_files.NAMES:
        if present.issuperset(names):
            return [path / name for name in (*names, *extras, "config.json") if name in present]
    raise ModelError(f"this folder holds no complete model. {LOADABLE}")


def _from_model_file(document: object, parts: KataModules) -> Tokenizer:
    if not isinstance(document, dict):
        raise ModelError(f"it does not hold a JSON object. {LOADABLE}")
    if len(document) > 4 and all(type(value) is int for value in document.values()):
        raise ModelError(
            "it is a vocab like GPT-2's, which is no use without its merges. Pass the folder that"
            " holds vocab.json and merges.txt"
        )
    if not document.keys() & {"version", "merges"}:
        raise ModelError(f"it has no version and no merges. {LOADABLE}")
    checked = msgspec.structs.asdict(msgspec.convert(document, _ModelFile))

    if mine := parts.learner_module("save_load"):
        # Kata 17 is promised plain UTF-8, which a file that an editor has saved may not be.
        with tempfile.TemporaryDirectory() as folder:
            plain = Path(folder, "model.json")
            plain.write_text(json.dumps(checked), encoding="ascii")
            model = mine.load(plain)
    else:
        model = k17_save_load.Model(
            checked["pattern"], checked["merges"], checked["special_tokens"]
        )
    tokenizer = for_pattern(model.pattern, parts)
    tokenizer.adopt(model.merges)
    tokenizer.register_special_tokens(model.special_tokens)
    return tokenizer
