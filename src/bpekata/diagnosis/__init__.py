"""Name the mistake behind a failure, and find the smallest input that shows it.

A name is proved, not guessed: each mistake is written out as wrong code, and is named only when
the answer agrees with that code on every probe.
"""
