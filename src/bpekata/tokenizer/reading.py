"""Read a model's files, however an editor has saved them, up to the size limit."""

import json
from pathlib import Path
from typing import TypeVar

import msgspec

from bpekata.errors import ModelError
from bpekata.files import marked_encoding
from bpekata.tokenizer.limits import MAX_FILE_BYTES

Shape = TypeVar("Shape")

LOADABLE = (
    "A model is a file written by `bpekata train`, a byte-level BPE tokenizer.json or its folder,"
    " a folder with vocab.json and merges.txt (or encoder.json and vocab.bpe), or the name gpt2"
)


def read_json(path: Path, shape: type[Shape]) -> Shape:
    """Return a file's JSON, which must have this shape."""
    data = _read(path)
    try:
        return msgspec.convert(json.loads(data), shape, str_keys=True)  # `json` reads UTF-16 too.
    except msgspec.ValidationError as error:
        raise ModelError(f"{path.name} is not valid: {error}") from None
    except (ValueError, RecursionError) as error:
        if data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
            raise ModelError(f"{path.name} is truncated, or is not JSON ({error})") from None
        raise ModelError(f"{path.name} is not JSON. {LOADABLE}") from None


def read_lines(path: Path) -> list[str]:
    data = _read(path)
    try:
        return data.decode(marked_encoding(data) or "utf-8-sig").splitlines()
    except UnicodeDecodeError as error:
        raise ModelError(f"{path.name} is not UTF-8 at byte offset {error.start}") from None


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise ModelError(f"{path.name} is over the limit of {MAX_FILE_BYTES // 10**6} MB")
    return data
