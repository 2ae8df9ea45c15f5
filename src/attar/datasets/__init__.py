"""The public data: fetching it, and reading it for training and benchmarks."""
