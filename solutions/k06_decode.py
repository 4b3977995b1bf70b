"""Kata 6: decode.

The way back, from ids to text. For any text that can be encoded, decoding its ids gives exactly
that text again.

There are up to 3,000 ids, and as many tokens.
"""

from collections.abc import Mapping, Sequence


def decode(ids: Sequence[int], vocab: Mapping[str, int]) -> str:
    """Return the text that `ids` stand for. `vocab` maps each token to its id, as in kata 5.

    - The ids in `vocab` count up from 0, but its entries may come in any order.
    - An id that is not in `vocab`, any negative one included, raises ValueError.
    - `ids` may be empty. Neither argument is changed.

    >>> decode([3, 2, 0], {"a": 0, "b": 1, "ab": 2, "abab": 3})
    'abababa'
    """
    tokens = {token_id: token for token, token_id in vocab.items()}
    try:
        return "".join(tokens[token_id] for token_id in ids)
    except KeyError as error:
        raise ValueError(f"no token has the id {error}") from None
