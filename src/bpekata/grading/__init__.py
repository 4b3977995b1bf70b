"""Run an answer in a guarded child process, and return a verdict. Grading prints nothing.

In the parent: grader, sources, process. In the child: child, guard, spy, shapes, suite, failures.
"""
