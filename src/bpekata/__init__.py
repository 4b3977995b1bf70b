"""Practise the byte-pair encoding interview question, and use the tokenizer that it adds up to."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from bpekata.errors import ModelError

if TYPE_CHECKING:
    from bpekata.tokenizer.blocks import GPT2_PATTERN, GPT4_PATTERN
    from bpekata.tokenizer.classes import BasicTokenizer, RegexTokenizer
    from bpekata.tokenizer.loading import load

__all__ = ["GPT2_PATTERN", "GPT4_PATTERN", "BasicTokenizer", "ModelError", "RegexTokenizer", "load"]

_PACKAGE = Path(__file__).resolve().parent

# A wheel holds solutions/ and tests/ inside the package. A checkout holds them at its root, so
# there the root joins the package's path, and `bpekata.solutions` means the same in both.
MATERIAL = _PACKAGE if (_PACKAGE / "solutions").is_dir() else _PACKAGE.parents[1]
if MATERIAL != _PACKAGE:
    __path__.append(str(MATERIAL))

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import the tokenizer only when it is asked for, so that grading never waits for NumPy."""
        for module in ("blocks", "classes", "loading") if name in __all__ else ():
            if name in (members := vars(import_module(f"bpekata.tokenizer.{module}"))):
                return members[name]
        raise AttributeError(f"module 'bpekata' has no attribute {name!r}")
