"""The worker processes that compile, check and time configs."""
