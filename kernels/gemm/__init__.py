"""The block-scaled GEMM: its problems, configs, two kernels and cost model."""
