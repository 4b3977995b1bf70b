"""A byte-level tokenizer: the katas' algorithms, tuned with NumPy, and their model files."""
