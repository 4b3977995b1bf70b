"""Every use case, as a function that returns typed data. A front end only parses and draws.

Most of them take a `Session`. The types that they return can all be imported from `results`.
"""
