"""The warp-specialized GEMM kernel for Hopper, in Gluon and inline PTX."""
