"""What the use cases share: the workspace, the child processes, and a way to reach the user."""

import time
from collections.abc import Callable
from functools import cache, cached_property
from typing import TYPE_CHECKING

from bpekata.errors import InputError
from bpekata.invocation import program
from bpekata.runner.runner import Runner
from bpekata.store.workspace import Workspace

if TYPE_CHECKING:
    from bpekata.store.history import History
    from bpekata.store.mocks import MockStore

Listener = Callable[[str], object]


class Session:
    """Close it when done, to stop its child processes.

    `on_progress` gets a line that describes slow work, and `on_warning` a line about something
    that could not be stored.
    """

    def __init__(
        self,
        on_progress: Listener = lambda _: None,
        on_warning: Listener = lambda _: None,
        clock: Callable[[], float] = time.time,
        runner: Runner | None = None,
        workspace: Workspace | None = None,
    ) -> None:
        self.on_progress, self.clock = on_progress, clock
        self.on_warning = cache(on_warning)  # Each warning is given only once.
        self.runner = runner or Runner(on_progress)
        self.nearest_workspace = workspace or Workspace.nearest()

    @property
    def workspace(self) -> Workspace:
        if self.nearest_workspace is None:
            advice = f"Go to your workspace, or make one: {program()} init DIR"
            raise InputError(f"no kata/ folder here or above. {advice}")
        return self.nearest_workspace

    @cached_property
    def history(self) -> "History":
        from bpekata.store.history import History  # Its imports would delay the start of grading.

        return History(self.workspace, self.on_warning, self.clock)

    @property
    def mocks(self) -> "MockStore":
        from bpekata.store.mocks import MockStore

        return MockStore(self.workspace, self.on_warning, self.clock)

    def close(self) -> None:
        self.runner.close()
