"""Tunes a user's kernel on the arguments of one call, for `blocktune.autotune`."""
