"""Formats, problems, configs, GPUs, the kernels and the rules that say which configs they take."""
