"""Make a failing call smaller for as long as it still fails."""

import string
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from types import ModuleType
from typing import Any

from bpekata.checks.arguments import byte_alphabet
from bpekata.checks.spy import declared_type, parameters
from bpekata.runner.calls import Call, Step, Variable

# Any part of an argument with one of these names is a legal argument too.
_DIVISIBLE = {"text", "word", "data", "tokens", "ids", "counts", "chunk_counts", "pieces", "stops"}
_MIN_VALUES = {"num_merges": 0, "max_merges": 0, "vocab_size": 257}
_BUDGET = 400_000  # characters of input to try in all. A time limit would not be repeatable.


def shrink(call: Call, reference: ModuleType, fails: Callable[[Call], bool]) -> Call:
    """Return a smaller call that still `fails`. Stop when no cut works, or the budget is spent."""
    budget = _BUDGET
    skipped = 0
    has_improved = False
    while True:
        # After a cut that works, skip the cuts that came before it: they have just been refused.
        for candidate in islice(_smaller_calls(call, reference), skipped, None):
            longest = max((len(arg) for arg in candidate.args if isinstance(arg, str)), default=0)
            # The answer's time may be quadratic in the text.
            budget -= 100 + len(repr(candidate)) // 4 + longest**2 // 5
            if budget <= 0:
                return call
            if fails(candidate):
                call, has_improved = candidate, True
                break
            skipped += 1
        else:
            if not has_improved:
                return call
            skipped, has_improved = 0, False


def _smaller_calls(call: Call, reference: ModuleType) -> Iterator[Call]:
    # The files stay on disk from one try to the next, so a step that writes one has to stay too.
    if not any(step.name == "write_bytes" for step in call):
        yield from (Call([*earlier, call[-1]]) for earlier in _with_a_slice_removed(call[:-1]))
    classes: dict[str, object] = {}  # the reference's class for each variable
    for i, step in enumerate(call):
        classes[step.target] = declared_type(reference, step.name)
        owner = classes.get(step.owner.name) if type(step.owner) is Variable else reference
        for smaller in _smaller_steps(step, owner):
            yield Call([*call[:i], smaller, *call[i + 1 :]])
    yield from _in_plain_letters(call)


def _smaller_steps(step: Step, owner: object) -> Iterator[Step]:
    match step.args:
        case [Step() as inner]:
            yield from (step._replace(args=(each,)) for each in _smaller_steps(inner, owner))
        case [_, *_] if callable(function := getattr(owner, step.name, None)):
            if not any(type(arg) is Variable for arg in step.args):
                arguments = dict(zip(parameters(function), step.args, strict=False))
                for change in _smaller_arguments(arguments):
                    yield step._replace(args=tuple({**arguments, **change}.values()))


def _smaller_arguments(arguments: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """Yield changes that keep the arguments legal."""
    for name, value in arguments.items():
        # Symbols that come with their suffix array must go on matching it.
        if name in _DIVISIBLE or arguments.keys() == {"symbols"}:
            yield from ({name: part} for part in _with_a_slice_removed(value))
        elif name == "alphabet":
            yield from ({name: byte_alphabet(*part)} for part in _with_a_slice_removed(value[256:]))
        elif name in _MIN_VALUES and value:
            spare = value - _MIN_VALUES[name]
            yield from (
                {name: _MIN_VALUES[name] + less} for less in (spare // 2, spare - 1) if spare > 0
            )
    merges, vocab = arguments.get("merges", []), arguments.get("vocab")
    if isinstance(vocab, dict) and arguments.keys() & {"text", "pieces"}:
        yield from _smaller_vocabs(merges, vocab)
    elif "ids" not in arguments:  # Removing a merge would change what the ids mean.
        yield from (
            {"merges": kept} for kept in _with_a_slice_removed(merges) if is_well_formed(kept)
        )


def _smaller_vocabs(merges: list[Any], vocab: dict[str, int]) -> Iterator[dict[str, Any]]:
    def renumbered(kept: set[str]) -> dict[str, int]:
        return {token: i for i, token in enumerate(token for token in vocab if token in kept)}

    for kept in filter(is_well_formed, _with_a_slice_removed(merges)):
        gone = {"".join(pair) for pair in merges if pair not in kept}
        yield {"merges": kept, "vocab": renumbered(vocab.keys() - gone)}
    needed = {token for left, right in merges for token in (left, right, left + right)}
    for kept in _with_a_slice_removed([token for token in vocab if token not in needed]):
        yield {"vocab": renumbered({*needed, *kept})}


def _with_a_slice_removed(whole: Any) -> Iterator[Any]:
    """Yield `whole` with one stretch cut out, the longest stretches first."""
    if isinstance(whole, dict):
        yield from map(dict, _with_a_slice_removed(list(whole.items())))
        return
    size = len(whole)
    while size:
        for start in reversed(range(0, len(whole), size)):
            yield whole[:start] + whole[start + size :]
        size //= 2


def _in_plain_letters(call: Call) -> Iterator[Call]:
    """Yield the call with its characters replaced by a, b, c…, if each step takes just one text."""
    texts = [[arg for arg in step.args or () if not isinstance(arg, int)] for step in call]
    if any(len(some) > 1 or not isinstance(text, str) for some in texts for text in some):
        return
    used = sorted({char for some in texts for text in some for char in text})
    letters = dict(zip(map(ord, used), string.ascii_lowercase, strict=False))

    def translated(step: Step) -> Step:
        args = [a.translate(letters) if isinstance(a, str) else a for a in step.args or ()]
        return step._replace(args=step.args and tuple(args))

    if len(letters) == len(used) and list(letters.values()) != used:
        yield Call(map(translated, call))


def is_well_formed(merges: Sequence[tuple[Any, Any]]) -> bool:
    """Say whether each side is a base token or an earlier result, and no result comes twice."""
    made = set()
    for left, right in merges:
        if left + right in made or any(len(x) != 1 and x not in made for x in (left, right)):
            return False
        made.add(left + right)
    return True
