"""A real tokenizer, as a thin layer over the katas' solutions."""
