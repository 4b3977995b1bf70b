"""Hypothesis strategies. The draws are seeded, so that the same code gets the same verdict.

Pairs repeat and tie only in tiny alphabets, so each text takes its characters from one.
"""

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st

from bpekata.checks.texts import ALPHABETS
from bpekata.oracle.training import Pair

settings.register_profile(
    "bpekata",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    phases=[Phase.explicit, Phase.generate, Phase.shrink],
    report_multiple_bugs=False,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("bpekata")


def alphabets() -> st.SearchStrategy[str]:
    return st.sampled_from(ALPHABETS)


def spelled_in(alphabet: str, longest: int = 40) -> st.SearchStrategy[str]:
    """Texts over one alphabet. Drawing bytes is far quicker than drawing each character."""
    lengths = st.integers(0, longest)
    picks = lengths.flatmap(lambda length: st.binary(min_size=length, max_size=length))
    return picks.map(lambda data: "".join(alphabet[byte % len(alphabet)] for byte in data))


def texts(longest: int = 40) -> st.SearchStrategy[str]:
    return alphabets().flatmap(lambda alphabet: spelled_in(alphabet, longest))


def thresholds() -> st.SearchStrategy[int]:
    return st.sampled_from([2, 1, 3, 4])


@st.composite
def token_lists(draw: st.DrawFn) -> list[str]:
    """Tokens of one to three characters, few enough to repeat."""
    some = draw(st.lists(spelled_in(draw(alphabets()), 3).filter(bool), min_size=1, max_size=4))
    return [some[byte % len(some)] for byte in draw(st.binary(max_size=20))]


@st.composite
def corpora_and_texts(draw: st.DrawFn) -> tuple[str, str]:
    """A text to train on, and another that has no character which the first lacks."""
    corpus = draw(texts().filter(bool))
    return corpus, draw(spelled_in(corpus))


@st.composite
def merges_and_texts(draw: st.DrawFn) -> tuple[str, list[Pair], str]:
    """An alphabet, any well-formed merges over it, and a text that is made of their tokens."""
    alphabet = draw(alphabets())
    tokens, merges = list(alphabet), []
    picks = iter(draw(st.binary(min_size=4, max_size=24)))
    for first, second in zip(picks, picks, strict=False):
        left, right = tokens[first % len(tokens)], tokens[second % len(tokens)]
        if left + right not in tokens and len(left + right) <= 12:
            tokens.append(left + right)
            merges.append((left, right))
    text = "".join(tokens[byte % len(tokens)] for byte in draw(st.binary(max_size=16)))
    return alphabet, merges, text
