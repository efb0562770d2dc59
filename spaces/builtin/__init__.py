"""The built-in spaces, as YAML."""
