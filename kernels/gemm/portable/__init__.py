"""The GEMM kernel in plain Triton, which runs on every GPU and in the interpreter."""
