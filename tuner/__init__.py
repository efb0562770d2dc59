"""The search, and the benchmark."""
