"""An answer goes in, and a verdict comes out. Nothing here prints or stores anything.

sources.py, grader.py, mock.py            run in the parent
tasks.py, suite.py, mock_tests.py, assumptions.py    run in the child
"""
