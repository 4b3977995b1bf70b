"""Your answers. Start with k01_count_pairs.py."""
