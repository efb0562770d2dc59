"""Implements `gemm`, `prepare` and `quantize`, from the public functions down to the launch."""
