"""Name the mistake behind a failure, and find the smallest input that shows it.

Each known mistake is written out as wrong code. It is named only when the answer gives the same
outcome as that code on every probe, which is a small call made for this purpose.
"""
