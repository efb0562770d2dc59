"""A user's Triton kernel as an operation, for `blocktune.autotune`."""
