"""Practise the byte-pair encoding interview question."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel holds solutions/ and tests/ inside the package. A checkout holds them at its root, so
# there the root joins the package's path, and `bpekata.solutions` means the same in both.
MATERIAL = _PACKAGE if (_PACKAGE / "solutions").is_dir() else _PACKAGE.parents[1]
if MATERIAL != _PACKAGE:
    __path__.append(str(MATERIAL))
