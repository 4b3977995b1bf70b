"""The question about a given slow tokenizer, which makes one pass for each token."""
