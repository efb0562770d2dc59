"""The block-FP8 GEMM kernel of vLLM and SGLang, which blocktune tunes but never serves."""
