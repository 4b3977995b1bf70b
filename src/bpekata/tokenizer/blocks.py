"""Cut a long text into blocks that split into the same chunks as the whole would."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from bpekata.solutions import k14_regex_split
from bpekata.tokenizer.characters import BLANK, LETTER, NUMBER, code_points, kinds_of
from bpekata.tokenizer.limits import check_unsplit
from bpekata.tokenizer.normalizing import Form, normalize

GPT2_PATTERN: str = k14_regex_split.GPT2_PATTERN
GPT4_PATTERN: str = k14_regex_split.GPT4_PATTERN

_MAX_SEARCH_CHARS = 1 << 17  # characters


def blocks(
    pieces: Iterable[str],
    pattern: str,
    specials: Collection[str],
    size: int,
    margin: int = 0,
    normal_forms: Sequence[Form] = (),
) -> Iterator[str]:
    """Yield the joined pieces again, in blocks of about `size` characters.

    No cut falls inside a special token, or within `margin` characters of being inside one. Safe
    cuts are known only for GPT-2's and GPT-4's patterns, so any other pattern gives a single block.
    If the text is to be normalized, a cut is made only where that changes nothing nearby.

    >>> list(blocks(["one tw", "o <a b> three"], GPT2_PATTERN, ["<a b>"], 4))
    ['one two', ' <a b>', ' three']
    """
    lookahead = max(map(len, specials), default=1) + margin  # A special may end in the next piece.

    def is_clear(text: str, cut: int) -> bool:
        nearby = text[max(cut - lookahead, 0) : cut + lookahead]
        if normalize(nearby, normal_forms) != nearby:
            return False
        reaches = ((special, len(special) - 1 + margin) for special in specials)
        return not any(special in text[max(cut - n, 0) : cut + n] for special, n in reaches)

    # The next block is `held` + `text`. Searched text moves to `held`, to save copying it again.
    held: list[str] = []
    held_size, text, searched = 0, "", 0
    for piece in pieces:
        text += piece
        start, last = 0, len(text) - lookahead
        while pattern in (GPT2_PATTERN, GPT4_PATTERN):
            cuts = _safe_cuts(text, max(start + size - held_size, searched), last)
            if (cut := next((at for at in cuts if is_clear(text, at)), None)) is None:
                break
            check_unsplit(held_size + cut - start)
            yield "".join([*held, text[start:cut]])
            held, held_size, start = [], 0, cut
        kept = max(start, last - lookahead - 2)  # The next search looks back as far as this.
        held.append(text[start:kept])
        held_size += kept - start
        text, searched = text[kept:], last - kept
        check_unsplit(held_size + len(text))
    if held_size or text:
        yield "".join([*held, text])


def _safe_cuts(text: str, first: int, last: int) -> Iterator[int]:
    """Yield positions from `first` to `last` where a chunk ends, whatever is before or after.

    Under both patterns, a chunk ends after a run of letters or of digits, between text and a
    space, and after a single newline that has text on both sides.
    """
    first, width = max(first, 2), 64
    while first <= last:
        codes = code_points(text[first - 2 : min(first + width, last + 1)])
        kinds = kinds_of(codes)
        is_text = kinds < BLANK
        before, after = kinds[1:-1], kinds[2:]
        is_cut = ((before == LETTER) | (before == NUMBER)) & (after != before)
        is_cut |= is_text[1:-1] & (codes[2:] == ord(" "))
        is_cut |= is_text[:-2] & (codes[1:-1] == ord("\n")) & is_text[2:]
        yield from (first + is_cut.nonzero()[0]).tolist()
        first, width = first + width, min(2 * width, _MAX_SEARCH_CHARS)
