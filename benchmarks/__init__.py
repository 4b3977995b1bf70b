"""Benchmarks for maintainers. Each compares ratios measured side by side, in one run."""
