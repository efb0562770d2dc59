"""Finds the GEMM shapes to tune: those that a user types, and those of files, models and leaderboard tasks."""
