"""Find a tokenizer.json's added tokens in a text, by the rules of Hugging Face's `tokenizers`."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated

import msgspec
import regex

from bpekata.tokenizer.limits import MAX_ID, MAX_SPECIAL_CHARS

Id = Annotated[int, msgspec.Meta(ge=0, le=MAX_ID)]
Content = Annotated[str, msgspec.Meta(max_length=MAX_SPECIAL_CHARS)]

_SPACES_BEFORE = regex.compile(r"(?r)\s*")
_SPACES_AFTER = regex.compile(r"\s*")
_WORD_CHARACTER = regex.compile(r"\w")


class AddedToken(msgspec.Struct, frozen=True):
    """A token that is cut out of the text before the text is split."""

    content: Content
    id: Id = 0
    special: bool = False  # The others need no permission to match.
    single_word: bool = False  # It does not match next to a letter or a digit.
    lstrip: bool = False  # It takes the whitespace before it.
    rstrip: bool = False  # It takes the whitespace after it.
    normalized: bool = False  # It is looked for last, in the normalized text.


class TokenFinder:
    """Finds tokens by their spellings.

    With `specials_as_text`, a special token stays text, and no other token is looked for inside it.
    """

    def __init__(self, tokens: Mapping[str, AddedToken], specials_as_text: bool) -> None:
        self._tokens, self._specials_as_text = tokens, specials_as_text
        self._pattern = re.compile("|".join(map(re.escape, sorted(tokens, key=len, reverse=True))))

    def cut(self, text: str) -> Iterator[tuple[int, str | AddedToken]]:
        """Yield the tokens and the stretches of text between them, each after its position.

        >>> finder = TokenFinder({"<m>": AddedToken("<m>", lstrip=True)}, specials_as_text=False)
        >>> [(start, part) for start, part in finder.cut("a <m> b") if isinstance(part, str)]
        [(0, 'a'), (5, ' b')]
        """
        done = 0
        for match in self._pattern.finditer(text) if self._tokens else ():
            start, end = match.span()
            token = self._tokens[match[0]]
            if token.special and self._specials_as_text:
                continue
            neighbours = text[max(start - 1, 0) : start] + text[end : end + 1]
            if token.single_word and _WORD_CHARACTER.search(neighbours):
                continue
            if token.lstrip and (spaces := _SPACES_BEFORE.match(text, 0, start)):
                start = spaces.start()
            if token.rstrip and (spaces := _SPACES_AFTER.match(text, end)):
                end = spaces.end()
            if done < start:
                yield done, text[done:start]
            yield start, token
            done = end
        if done < len(text):
            yield done, text[done:]
