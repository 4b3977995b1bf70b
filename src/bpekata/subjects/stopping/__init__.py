"""The question about stop sequences in a stream."""
