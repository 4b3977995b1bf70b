"""GPT-2's way to spell bytes, with a printable character that stands in for each."""

import re
from collections.abc import Iterable
from typing import Any

from bpekata.solutions import k18_gpt2

_FROM_STAND_INS = {ord(char): byte for char, byte in k18_gpt2.BYTES.items()}
_ONLY_STAND_INS = re.compile(f"[{re.escape(''.join(k18_gpt2.BYTES))}]+")


def to_stand_ins(token: bytes) -> str:
    """Return a token as GPT-2's files spell it."""
    return token.decode("latin-1").translate(k18_gpt2.STAND_INS)


def to_bytes(spelling: str) -> bytes | None:
    """Return the bytes that the stand-ins spell, or None if a character is not a stand-in."""
    if _ONLY_STAND_INS.fullmatch(spelling):
        return spelling.translate(_FROM_STAND_INS).encode("latin-1")
    return None


def respellings(specials: Iterable[str]) -> list[dict[str, Any]]:
    """Return the decoders that must come before `ByteLevel`, so that it keeps specials whole.

    It takes the é of <|café|> for the stand-in of one byte, so such a token is first spelled in
    stand-ins. That makes it longer. The longest go first, so that none is spelled out twice.
    """
    misread = [token for token in specials if to_bytes(token) not in (None, token.encode())]
    return [
        {
            "type": "Replace",
            "pattern": {"Regex": rf"\A{re.escape(token)}\z"},
            "content": to_stand_ins(token.encode()),
        }
        for token in sorted(misread, key=lambda token: (-len(token), token))
    ]
