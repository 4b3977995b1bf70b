"""The child's entry: run the job in the current folder, and write down each finding at once."""

import json
import os
import pickle
import pkgutil
import sys
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from bpekata.grading.guard import BlackBox, ChildGuard
from bpekata.grading.process import Job
from bpekata.grading.trial import Trial


def main() -> NoReturn:
    for module in sys.argv[1:]:
        import_module(module)
    if not os.read(0, 1):
        os._exit(0)  # The parent has gone, and no job will come.
    folder = Path.cwd()
    job: Job = pickle.loads((folder / "job").read_bytes())
    task = pkgutil.resolve_name(job.task)
    job.answer.kata.reference()  # Imported before the clock starts: it may bring in NumPy.
    guard = ChildGuard(BlackBox(folder))
    guard.capture_output()
    trial = Trial(job.answer, guard)
    with (folder / "findings").open("w", encoding="utf-8", buffering=1) as findings:
        try:
            for finding in task(trial, *job.options):
                print(json.dumps(finding, default=vars), file=findings)
            print(json.dumps({"done": True}), file=findings)
        except BaseException as error:
            print(json.dumps({"accident": trial.failure(error)}, default=vars), file=findings)
    os._exit(0)  # A thread or an exit handler that the answer left must not keep us waiting.


if __name__ == "__main__":
    main()
