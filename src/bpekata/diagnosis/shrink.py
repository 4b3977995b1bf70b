"""Make a failing call smaller for as long as it still fails."""

import string
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from types import ModuleType
from typing import Any

from bpekata.grading.calls import Call

# Any part of one of these arguments is a fair input too.
_DIVISIBLE = {"text", "word", "data", "tokens", "ids", "counts", "chunk_counts"}
_LEAST = {"num_merges": 0, "max_merges": 0, "vocab_size": 256}
_CHARACTERS = 400_000  # how much input may be tried in all: a count, so that it is repeatable


def shrink(call: Call, reference: ModuleType, fails: Callable[[Call], bool]) -> Call:
    """Return a call that `fails`, and that no single further cut leaves failing."""
    budget = _CHARACTERS
    tried = 0
    improved = False
    while budget > 0:
        # After a success, go on from the same place: the cuts before it have just been refused.
        for candidate in islice(_smaller_calls(call, reference), tried, None):
            size = len(str(candidate))
            budget -= 100 + size + size * size // 20  # An answer may well be quadratic.
            if budget <= 0:
                break
            if fails(candidate):
                call, improved = candidate, True
                break
            tried += 1
        else:
            if not improved:
                break
            tried, improved = 0, False
    return call


def _smaller_calls(call: Call, reference: ModuleType) -> Iterator[Call]:
    yield from (
        Call([*call[:i], *call[i + 1 :]]) for i in range(1, len(call) - 1) if call[i].name.islower()
    )
    for i, arguments in enumerate(call.named_args(reference)):
        for change in _smaller_arguments(arguments):
            step = call[i]._replace(args=tuple({**arguments, **change}.values()))
            yield Call([*call[:i], step, *call[i + 1 :]])
    if not any("pattern" in arguments for arguments in call.named_args(reference)):
        yield from _respelled(call)


def _smaller_arguments(arguments: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """Yield changes that keep the arguments well formed."""
    merges, vocab = arguments.get("merges", []), arguments.get("vocab")
    numbered_by_place = "ids" in arguments
    for name in [name for name in arguments if name in _DIVISIBLE]:
        yield from ({name: part} for part in _parts(arguments[name]))
    for name in [name for name in arguments if name in _LEAST and arguments[name]]:
        above = arguments[name] - _LEAST[name]
        yield from ({name: _LEAST[name] + less} for less in (above // 2, above - 1) if less > 0)
    if arguments.keys() == {"symbols"}:
        yield from ({"symbols": part} for part in _parts(arguments["symbols"]))
    if not (isinstance(vocab, dict) and "text" in arguments):
        fewer = [] if numbered_by_place else filter(is_well_formed, _parts(merges))
        yield from ({"merges": kept} for kept in fewer)
        return
    # A merged token leaves the vocab together with its merge.
    for kept in filter(is_well_formed, _parts(merges)):
        gone = {"".join(pair) for pair in merges if pair not in kept}
        yield {"merges": kept, "vocab": _renumbered(vocab, vocab.keys() - gone)}
    needed = {token for left, right in merges for token in (left, right, left + right)}
    for kept in _parts([token for token in vocab if token not in needed]):
        yield {"vocab": _renumbered(vocab, {*needed, *kept})}


def _renumbered(vocab: Mapping[str, int], kept: set[str]) -> dict[str, int]:
    return {token: i for i, token in enumerate(token for token in vocab if token in kept)}


def _parts(whole: Any) -> Iterator[Any]:
    """Yield `whole` with one stretch cut out: the longest stretches first."""
    if isinstance(whole, dict):
        yield from map(dict, _parts(list(whole.items())))
        return
    size = len(whole)
    while size:
        for start in reversed(range(0, len(whole), size)):
            yield whole[:start] + whole[start + size :]
        size //= 2


def _respelled(call: Call) -> Iterator[Call]:
    """Yield the call with a, b, c… for its characters, in the same order, if it holds only text."""
    if all(isinstance(arg, str | int) for arg in call.args):
        used = sorted({char for arg in call.args if isinstance(arg, str) for char in arg})
        table = dict(zip(map(ord, used), string.ascii_lowercase, strict=False))
        if len(table) == len(used) and list(table.values()) != used:
            yield Call(
                step._replace(args=step.args and tuple(_respell(arg, table) for arg in step.args))
                for step in call
            )


def _respell(arg: object, table: Mapping[int, str]) -> object:
    return arg.translate(table) if isinstance(arg, str) else arg


def is_well_formed(merges: Sequence[tuple[Any, Any]]) -> bool:
    """Say whether each side is a base token or an earlier result, and no result comes twice."""
    made = set()
    for left, right in merges:
        if left + right in made or not all(
            len(side) == 1 or side in made for side in (left, right)
        ):
            return False
        made.add(left + right)
    return True
