"""Texts that are the same in every run: all the short ones, and long ones that are hard."""

import string
from collections.abc import Iterator
from itertools import product
from random import Random

ALPHABETS = [
    "ab",
    "abc",
    "aAB",
    "a b",
    " \n\t",
    "a\r\n",
    "a\\.(",
    "|,_-",
    "$1*[",
    "01 9",
    "'\"a",
    "\0\1\x1fa",
    "e\u0301\xe9",
    "\xdfsS\u0130",
    "\ufeff\ufffda\xa0",
    "\ue000\U0001f600\U0010ffff\uffff",
    "日本語",
    "</w>",
]

# Characters that code often strips, escapes, normalises, or uses as a separator.
AWKWARD = [
    *string.whitespace,
    *string.punctuation,
    *"A0\0\1\2\x1e\x1f\x7f\x85\xa0\xa7\xe9\xff\u0100\u0120\u0301\u2028\u2581\ue000",
    *"\ufeff\ufffd\uffff\U0001f600\U0010ffff",
]


def short_texts(longest: int, alphabet: str = "abc") -> Iterator[str]:
    """Yield every text up to a length, shortest first.

    >>> list(short_texts(2, "ab"))
    ['', 'a', 'b', 'aa', 'ab', 'ba', 'bb']
    """
    for length in range(longest + 1):
        yield from map("".join, product(alphabet, repeat=length))


def cuttings(text: str) -> Iterator[list[str]]:
    """Yield every way to cut a text into pieces.

    >>> list(cuttings("abc"))
    [['abc'], ['ab', 'c'], ['a', 'bc'], ['a', 'b', 'c']]
    """
    yield [text]
    for cut in range(len(text) - 1, 0, -1):
        yield from ([text[:cut], *rest] for rest in cuttings(text[cut:]))


def token_lists(longest: int) -> Iterator[list[str]]:
    """Yield every list up to a length, of tokens that begin and end like one another."""
    for length in range(longest + 1):
        yield from map(list, product(["a", "b", "c", "ab", "bc", "ca"], repeat=length))


def texts_with_runs(count: int, longest: int = 60) -> list[str]:
    """Return texts made of runs, such as aaababab, shortest first.

    Runs are where a trainer that repairs its counts goes wrong.
    """
    random = Random(0)
    texts = []
    for _ in range(count):
        units = random.sample(["a", "b", "c", "ab", "ba", "aab", "abb", "abc"], 3)
        runs = (random.choice(units) * random.randint(1, 5) for _ in range(longest))
        texts.append("".join(runs)[: random.randint(9, longest)])
    return sorted(texts, key=len)


def repeated(unit: str, size: int) -> str:
    """Return a run of one unit.

    >>> repeated("ab", 5)
    'ababa'
    """
    return (unit * (size // len(unit) + 1))[:size]


def chains_of_merges() -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """Yield texts of up to 1,024 different characters, with their merges at threshold 1.

    Every count is 1, so the first token takes in one character in each round. The texts grow by
    doubling, so that a slow answer is given more time for the longest.
    """
    for length in (128, 256, 512, 1024):
        text = "".join(map(chr, range(0x4E00, 0x4E00 + length)))
        yield text, [(text[:i], text[i]) for i in range(1, length)]


def doubled_words(size: int) -> str:
    """Return random four-letter words, each twice: three merges for every eight characters."""
    random = Random(0)
    alphabet = [chr(0x4E00 + offset) for offset in range(2000)]
    letters = "".join(random.choices(alphabet, k=size // 8 * 4))
    words = [letters[i : i + 4] for i in range(0, len(letters), 4)] * 2
    random.shuffle(words)
    return "".join(words)


def merges_of_words(text: str) -> list[tuple[str, str]]:
    """Return merges that build each four letters of a text, much as training on it would.

    >>> merges_of_words("abcdabab")
    [('a', 'b'), ('ab', 'ab'), ('c', 'd'), ('ab', 'cd')]
    """
    merges = []
    for a, b, c, d in sorted({tuple(text[i : i + 4]) for i in range(0, len(text) - 3, 4)}):
        merges += [(a, b), (c, d), (a + b, c + d)]
    return list(dict.fromkeys(merges))


def texts_with_placeholders() -> list[str]:
    """Return texts whose merged tokens spell words that code often uses as placeholders."""
    texts = texts_with_runs(30, 16)
    return [text.replace("a", marker) for marker in ("None", "XXXX", "</w>") for text in texts]
