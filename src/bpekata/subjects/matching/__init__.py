"""The question about longest match."""
