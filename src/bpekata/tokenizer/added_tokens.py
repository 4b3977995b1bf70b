"""Find a tokenizer.json's added tokens in a text, by the rules of Hugging Face's `tokenizers`."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from typing import Annotated

import msgspec
import regex

from bpekata.tokenizer.limits import MAX_ID, MAX_SPECIAL_CHARS

Id = Annotated[int, msgspec.Meta(ge=0, le=MAX_ID)]

_SPACES_BEFORE = regex.compile(r"(?r)\s*")
_SPACES_AFTER = regex.compile(r"\s*")
_WORD_CHARACTER = regex.compile(r"\w")


class AddedToken(msgspec.Struct, frozen=True):
    """A token that is cut out of the text before the text is split."""

    content: Annotated[str, msgspec.Meta(max_length=MAX_SPECIAL_CHARS)]
    id: Id = 0
    special: bool = False  # The others need no permission to match.
    single_word: bool = False  # It does not match next to a letter or a digit.
    lstrip: bool = False  # It takes the whitespace before it.
    rstrip: bool = False  # It takes the whitespace after it.
    normalized: bool = False  # It is looked for only after the others have been cut out.


def cut_at_added(
    text: str, tokens: Collection[AddedToken], ids: Mapping[str, int], as_text: Set[str]
) -> list[str | int]:
    """Return the stretches of ordinary text, with each token's entry in `ids` between them.

    A token in `as_text` stays ordinary text, and no other token is looked for inside it.

    >>> cut_at_added("a <m> b", [AddedToken("<m>", lstrip=True)], {"<m>": 7}, set())
    ['a', 7, ' b']
    """
    layout: Sequence[str | int] = [text]
    for normalized in (False, True):
        if group := {token.content: token for token in tokens if token.normalized == normalized}:
            pattern = re.compile("|".join(map(re.escape, sorted(group, key=len, reverse=True))))
            wanted = {content: group[content] for content in group.keys() - as_text}
            layout = [
                part
                for each in layout
                for part in (_cut(each, pattern, wanted, ids) if isinstance(each, str) else [each])
            ]
    return [each for each in layout if each != ""]


def _cut(
    text: str, pattern: re.Pattern[str], wanted: Mapping[str, AddedToken], ids: Mapping[str, int]
) -> Iterator[str | int]:
    done = 0
    for match in pattern.finditer(text):
        start, end = match.span()
        token = wanted.get(match[0])
        neighbours = text[max(start - 1, 0) : start] + text[end : end + 1]
        if token is None or (token.single_word and _WORD_CHARACTER.search(neighbours)):
            continue
        if token.lstrip and (spaces := _SPACES_BEFORE.match(text, 0, start)):
            start = spaces.start()
        if token.rstrip and (spaces := _SPACES_AFTER.match(text, end)):
            end = spaces.end()
        yield text[done:start]
        yield ids[token.content]
        done = end
    yield text[done:]
