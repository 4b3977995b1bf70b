"""Mend the slips of a fast typist, such as "exmaple" and "overlaping"."""

import re
from collections import Counter
from functools import cache

from bpekata.interviewer.knowledge import Knowledge

# A word that is not inside quotes or brackets, where a candidate's own sample text stands.
_WORD = re.compile(r"""(?<!\w)(["'`]).*?\1(?!\w)|\(.*?\)|(?P<word>[A-Za-z]{4,})""")
# A missing letter is mended only in words this long: in shorter ones it often makes another word.
_LONG = 7


def corrected(utterance: str, subject: Knowledge) -> str:
    """Return the utterance, with each misspelling of a word that the subject knows put right."""
    slips = _slips(subject)
    return _WORD.sub(lambda match: slips.get((match["word"] or "").lower(), match[0]), utterance)


@cache
def _slips(subject: Knowledge) -> dict[str, str]:
    """Map each misspelling (a letter swapped, doubled or left out) to its known word."""
    said = " ".join(text for texts in subject.examples.values() for text in texts).lower()
    counts = Counter(re.findall(r"[a-z]+", said))
    slips = {}
    for word in sorted(word for word in counts if counts[word] >= 3 and len(set(word)) >= 4):
        for i in range(1, len(word) - 1):
            slips[word[: i + 1] + word[i:]] = word
            slips[word[:i] + word[i + 1] + word[i] + word[i + 2 :]] = word
            if len(word) >= _LONG:
                slips[word[:i] + word[i + 1 :]] = word
    slips |= {f"{slip}s": f"{word}s" for slip, word in slips.items()}
    return {slip: word for slip, word in slips.items() if counts[slip] < 2}
