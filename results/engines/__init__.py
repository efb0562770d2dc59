"""Reads and writes the config files of vLLM and SGLang."""
