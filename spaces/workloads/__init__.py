"""The GEMM shapes to tune: typed ones, and those of files, models and leaderboard tasks."""
