"""Compiles and launches Triton kernels, whichever operation they belong to."""
