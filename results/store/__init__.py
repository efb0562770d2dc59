"""Stores trials and benchmark times in the user's home, in append-only files of JSON lines."""
