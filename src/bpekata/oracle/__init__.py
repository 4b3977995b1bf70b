"""Slow, literal BPE under any rules. It shares no code with solutions/, so each tests the other."""
