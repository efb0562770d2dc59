"""Converts floats to block-scaled formats and back."""
