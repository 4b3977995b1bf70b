"""Choose what to tell the learner when no edit repairs everything, as with several bugs."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from bpekata.diagnosis.locate.cases import Effect
from bpekata.diagnosis.locate.code import Code, CodeEdit
from bpekata.diagnosis.locate.location import Location
from bpekata.text import plural

# An edit that mends fewer of the failing calls around it may have mended them by luck.
_CONVINCING_SHARE = 0.2
_FEW = 4  # An edit that mends fewer calls than this has to mend all that are around it.


class Strength(IntEnum):
    """How well an edit shows that its line holds a bug."""

    NONE = 0
    DOUBTFUL = 1  # It mends few calls, or breaks a few.
    MENDS_OTHERS = 2  # It mends many calls, but not the one that the learner was shown.
    MENDS_THE_FAILURE = 3


class Tried(NamedTuple):
    edit: CodeEdit
    kind: str
    effect: Effect | None = None

    @property
    def strength(self) -> Strength:
        effect = self.effect
        if effect is None or effect.mended <= 3 * effect.broken:
            return Strength.NONE
        is_likely = effect.mends_the_failure and self.kind == "slips"
        needed = _CONVINCING_SHARE if effect.mended >= _FEW else 1
        if effect.broken or not (is_likely or effect.share >= needed):
            return Strength.DOUBTFUL
        return Strength.MENDS_THE_FAILURE if effect.mends_the_failure else Strength.MENDS_OTHERS

    @property
    def rank(self) -> tuple[Strength, int]:
        return self.strength, self.effect.mended if self.effect else 0


def best_location(code: Code, edits: Sequence[Tried], clue: Location | None) -> Location | None:
    """Return the best of the edits that help, or else the clue. Of equals, the first is taken."""
    if clue and clue.proof == "state" and clue.function:
        # That function causes the failure, so an edit elsewhere that mends it only makes up for it.
        edits = [
            each
            for each in edits
            if code.function_at(each.edit.line) == clue.function
            or not (each.effect and each.effect.mends_the_failure)
        ]
    best = max(edits, key=lambda each: each.rank, default=None)
    if best and best.effect and best.strength >= Strength.MENDS_OTHERS:
        return _progress(code, best.edit, best.effect)
    if clue is None or clue.line or not clue.function:
        return clue
    # A doubtful edit counts for something if other evidence points to the same function.
    doubtful = [e for e in edits if e.strength and e.effect and e.effect.mends_the_failure]
    agreeing = [e for e in doubtful if code.function_at(e.edit.line) == clue.function]
    if best := max(agreeing, key=lambda each: each.rank, default=None):
        said = "" if clue.proof is None else f"{clue.message} "
        message = f"{said}Changing this line can make the failing call right, so start here."
        return Location(message, clue.function, best.edit.line, clue.proof)
    return clue


def _progress(code: Code, edit: CodeEdit, effect: Effect) -> Location:
    if effect.mends_the_failure:
        others = effect.mended - 1
        mended = "the failing call" + f" and {plural(others, 'other')}" * bool(others)
        rest = "Other calls still fail, so there is more to fix after it."
    else:
        mended = plural(effect.mended, "failing call")
        rest = "The failure that you were shown remains, so there is more to fix after it."
    message = f"One small edit here makes {mended} right, and breaks none that were tried. {rest}"
    return Location(message, code.function_at(edit.line), edit.line, "progress", code.apply(edit))
