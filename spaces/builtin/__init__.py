"""Holds the built-in search spaces, as YAML files."""
