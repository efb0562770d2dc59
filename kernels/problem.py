"""Pickles that release 0.1.0 wrote name these classes by this path."""

from blocktune.kernels.gemm.problem import Problem

__all__ = ["Problem"]
