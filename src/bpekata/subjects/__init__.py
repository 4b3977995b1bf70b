"""One folder for each interview question, behind the interface in subject.py.

`functions` is no question: it is what the questions that ask for plain functions have in common.
"""
