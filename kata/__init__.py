"""Your answers. Start with k01_count_pairs.py, and run `make test` as you go."""
