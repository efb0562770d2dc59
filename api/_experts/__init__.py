"""Implements `moe`, `prepare_experts` and `grouped_gemm`, from the public functions down to the launch."""
