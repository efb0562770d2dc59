"""Reads and writes the quantized checkpoints of transformers models. transformers is imported only when needed."""
