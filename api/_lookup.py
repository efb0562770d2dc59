"""`lookup`."""

from functools import cache
from typing import Any

from blocktune._gemm.environment import ENVIRONMENT, HOME_KEY
from blocktune.configs.lookup import Choice, choose, choose_by_arguments
from blocktune.configs.tables import gpu_named
from blocktune.kernels.gemm.problem import Problem


def lookup(m: int, n: int, k: int, dtype: str = "fp8", gpu: str | None = None, **problem: Any) -> Choice:
    """The config that `gemm` uses for this problem, and where it comes from.

    `gpu` is a device name or an alias such as "h100"; by default this machine's card, or an H100 if it has none.
    The keywords are batch, quant, group_n, group_k, out_dtype, fnuz, layout, prepared and exact.
    """
    # A size may also be a tensor, which can change while its hash stays.
    if type(m) is type(n) is type(k) is type(problem.get("batch", 1)) is int and (gpu or _cards_are_alike()):
        try:
            return choose_by_arguments(m, n, k, dtype, gpu, ENVIRONMENT.get(HOME_KEY), **problem)
        except TypeError:  # An argument has no hash, and the checks below say which.
            pass
    return choose(Problem.create(m, n, k, dtype, **problem), gpu_named(gpu))


@cache
def _cards_are_alike() -> bool:
    """If so, the answer does not depend on the current device, which is slow to ask for."""
    import torch  # Imported late: a lookup for a named GPU does without it.

    cards = range(torch.cuda.device_count() if torch.cuda.is_available() else 0)
    return len({torch.cuda.get_device_name(index) for index in cards}) <= 1
