"""The grouped GEMM: each row of A is multiplied by the weight of its own expert."""
