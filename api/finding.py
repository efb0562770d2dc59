"""`lookup`."""

from typing import Any

from blocktune.configs.lookup import Choice, choose, gpu_named
from blocktune.kernels.problem import Problem


def lookup(m: int, n: int, k: int, dtype: str = "fp8", gpu: str | None = None, **problem: Any) -> Choice:
    """The config that `gemm` uses for this problem, and where it comes from.

    `gpu` is a device name or an alias such as "h100"; by default this machine's card, or an H100 if it has none.
    The keywords are batch, quant, group_n, group_k, out_dtype, fnuz, layout, prepared and exact.
    """
    return choose(Problem.of(m, n, k, dtype, **problem), gpu_named(gpu))
