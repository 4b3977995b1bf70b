"""The interview that a learner is preparing for."""

from collections.abc import Callable
from datetime import date

import msgspec

from bpekata.files import write_atomically
from bpekata.store.workspace import Workspace

_FILE = "goal.json"


class Goal(msgspec.Struct, frozen=True):
    started: date
    told: str = "bpe"  # a name in course/plans.toml
    interview: date | None = None  # None until the learner has said


def read_goal(workspace: Workspace, warn: Callable[[str], object]) -> Goal | None:
    try:
        return msgspec.json.decode((workspace.state / _FILE).read_bytes(), type=Goal)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, msgspec.MsgspecError):
        warn(f".bpekata/{_FILE} cannot be read, so this is the usual plan: BPE in five days.")
        return None


def write_goal(workspace: Workspace, goal: Goal) -> None:
    workspace.state.mkdir(exist_ok=True)
    write_atomically(workspace.state / _FILE, msgspec.json.encode(goal))
