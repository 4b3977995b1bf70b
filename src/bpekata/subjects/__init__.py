"""One folder for each interview question, behind the interface in subject.py.

`functions` and `classes` are no questions. They hold what is common to those that ask for plain
functions, and to those that ask for a class.
"""
