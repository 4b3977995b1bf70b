"""Real English that every Python has: the topics of its own `help()`."""

from functools import cache
from pydoc_data.topics import topics
from random import Random


@cache
def prose() -> str:
    """Return some 300,000 characters of English. They differ a little between Python versions.

    The topics repeat whole passages, which would train into enormous tokens, so each line is kept
    once. Lines without letters, such as those under headings, are left out.
    """
    lines = (line.strip() for name in sorted(topics) for line in topics[name].splitlines())
    return "\n".join(dict.fromkeys(line for line in lines if any(map(str.isalpha, line))))


def random_words(size: int) -> str:
    """Return words drawn at random from the prose: a text of any size, with no long repeat."""
    return " ".join(Random(0).choices(prose().split(), k=size // 4 + 1))[:size]


def growing_passages() -> list[tuple[str, int]]:
    """Return texts of up to 2,000 characters, each with a threshold.

    They grow by doubling, because the time allowed for a call grows with the calls before it: a
    slow answer gets the time that it needs, and one that hangs is still stopped quickly.
    """
    text = prose()
    return [(text[:125], 3), (text[:250], 1), (text[:500], 3), (text[:1000], 2), (text[:2000], 2)]
