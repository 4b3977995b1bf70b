"""Run an answer in a guarded child process, and return a verdict. Grading prints nothing.

In the parent: grader, sources, process, children.
In the child: child, tasks, trial, suite, spy, shapes, guard.
"""
