"""Say where a model would drop a part of the text."""

from typing import NamedTuple

from bpekata.errors import InputError


class Place(NamedTuple):
    """A position in a text that is read a block at a time."""

    line: int = 1
    column: int = 1
    byte_offset: int = 0  # in UTF-8

    def after(self, text: str) -> "Place":
        r"""Return the place at which `text` ends, if it starts here.

        >>> Place().after("a\né")
        Place(line=2, column=2, byte_offset=4)
        """
        _, newline, last_line = text.rpartition("\n")
        column = (1 if newline else self.column) + len(last_line)
        return Place(self.line + text.count("\n"), column, self.byte_offset + len(text.encode()))


class Dropped(Exception):
    """The character at `index` would be dropped, or a byte of it.

    A function that passes this on changes `index` to count in the text that it was given.
    """

    def __init__(self, index: int, cause: str) -> None:
        super().__init__(cause)
        self.index = index

    def refusal(self, place: Place) -> InputError:
        return InputError(
            f"{self}, at line {place.line}, column {place.column} (byte offset"
            f" {place.byte_offset}). To leave it out, as Hugging Face's tokenizers does, add"
            " --drop-unknown, or in Python use load(model, drop_unknown=True)"
        )
