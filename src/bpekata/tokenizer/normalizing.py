"""Put text in a Unicode normal form, as Hugging Face's `tokenizers` does."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal, get_args

Form = Literal["NFC", "NFD", "NFKC", "NFKD"]
FORMS: dict[str, Form] = {form: form for form in get_args(Form)}

# `tokenizers` has older Unicode tables than Python, and leaves these newer characters as they are.
# A test compares the two on every character, and prints any that are missing here.
_TOO_NEW = re.compile(
    "([\u0558\u058b\u058c\u05c8\u05c9\u07fd\u0897-\u08d3\u09fe\u0c3c\u0d3b\u0d3c\u0eba\u1715"
    "\u1abf-\u1af0\u1df6-\u1dfa\u209d-\u209f\u32ff\ua7f1-\ua7f4\ua82c\uab69"
    "\U000105c9-\U000107bf\U00010d24-\U00010f85\U00011070\U0001133b\U00011382-\U000113d0"
    "\U0001145e\U00011839-\U00011a99\U00011d42-\U0001612f\U00016d63-\U0001b126"
    "\U0001ccd6-\U0001d128\U0001d250-\U0001d281\U0001d6a6\U0001df95-\U0001dfff"
    "\U0001e030-\U0001e6f5\U0001f16c\U0001fbf0-\U0001fbf9])"
)


def normalize(text: str, forms: Sequence[Form]) -> str:
    """Return the text after each of the normalizations in turn.

    >>> normalize("ﬁ ½ ㋿", ["NFKC"])
    'fi 1⁄2 ㋿'
    """
    for form in forms:
        if not unicodedata.is_normalized(form, text):
            parts = _TOO_NEW.split(text)  # Every second part is one of the newer characters.
            parts[::2] = [unicodedata.normalize(form, part) for part in parts[::2]]
            text = "".join(parts)
    return text
