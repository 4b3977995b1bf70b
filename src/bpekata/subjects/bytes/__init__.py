"""The question about BPE on bytes, up to a vocab size."""
