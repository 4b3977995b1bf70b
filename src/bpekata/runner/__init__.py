"""Run a learner's code in a child process, with limits on its time and memory.

The limits guard against accidents. They are not a sandbox.

    runner.py, process.py                              run in the parent
    child.py, guard.py, answer.py, confinement.py      run in the child
    snapshot.py, calls.py, failure.py, dependencies.py    are the values that pass between the two
"""
