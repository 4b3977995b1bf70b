"""The types from lower layers that appear in results. Front ends import them from here."""

from bpekata.course.catalogue import INTERVIEW, Kata
from bpekata.course.mistakes import Mistake, mistakes
from bpekata.diagnosis.locate.location import Location
from bpekata.grading.own_tests import OwnTest
from bpekata.grading.verdict import State, Verdict
from bpekata.interviewer.questions import Question
from bpekata.oracle.incremental import Entry, IncrementalRound, Pop
from bpekata.oracle.training import Chunk, Pair, TrainingRound
from bpekata.oracle.trees import Tree, spelled
from bpekata.runner.calls import Call
from bpekata.runner.failure import Failure
from bpekata.runner.runner import Cancelled
from bpekata.store.attempts import KeptAttempt
from bpekata.store.versions import Stamp

__all__ = [
    "INTERVIEW",
    "Call",
    "Cancelled",
    "Chunk",
    "Entry",
    "Failure",
    "IncrementalRound",
    "Kata",
    "KeptAttempt",
    "Location",
    "Mistake",
    "OwnTest",
    "Pair",
    "Pop",
    "Question",
    "Stamp",
    "State",
    "TrainingRound",
    "Tree",
    "Verdict",
    "mistakes",
    "spelled",
]
