"""Naive against incremental training: time, memory and work, over sizes that double."""
