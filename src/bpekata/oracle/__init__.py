"""Slow, literal BPE under any rules. It shares no code with solutions/: each checks the other."""
