"""Finds the fastest kernel for a block-scaled matrix multiply, proves it right, and serves it.

Names load on first use, so that a serving process imports neither optuna nor pandas, and the command line starts
without torch.
"""

import importlib
from typing import TYPE_CHECKING, Any

from blocktune.kernels.errors import (
    BlocktuneError,
    ConfigError,
    GpuError,
    InputError,
    MachineError,
    SearchError,
    StoreError,
    TooLargeError,
)
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.operation import Operation

if TYPE_CHECKING:
    from blocktune import layouts, nn, results, tasks
    from blocktune._autotune import autotune
    from blocktune._experts.functional import grouped_gemm, moe, prepare_experts
    from blocktune._gemm.functional import gemm, prepare, quantize
    from blocktune._lookup import add_tables, lookup
    from blocktune._search import search
    from blocktune._warmup import warmup
    from blocktune.configs.lookup import Choice, reload
    from blocktune.kernels.checking import Reference
    from blocktune.kernels.experts.weights import PreparedExperts
    from blocktune.kernels.prepared import PreparedWeight
    from blocktune.kernels.runtime.call import Call

__version__ = "0.1.0"
__all__ = [
    "BlocktuneError", "Call", "Choice", "Config", "ConfigError", "GpuError", "InputError", "MachineError", "Operation",
    "PreparedExperts", "PreparedWeight", "Reference", "SearchError", "StoreError", "TooLargeError", "add_tables",
    "autotune", "gemm", "grouped_gemm", "layouts", "lookup", "moe", "nn", "prepare", "prepare_experts", "quantize",
    "reload", "results", "search", "tasks", "warmup",
]  # fmt: skip

_MODULES = ("layouts", "nn", "results", "tasks")
_DEFINED_IN = {
    "Call": "kernels.runtime.call",
    "Choice": "configs.lookup",
    "Reference": "kernels.checking",
    "PreparedExperts": "kernels.experts.weights",
    "PreparedWeight": "kernels.prepared",
    "add_tables": "_lookup",
    "autotune": "_autotune",
    "gemm": "_gemm.functional",
    "grouped_gemm": "_experts.functional",
    "lookup": "_lookup",
    "moe": "_experts.functional",
    "prepare": "_gemm.functional",
    "prepare_experts": "_experts.functional",
    "quantize": "_gemm.functional",
    "reload": "configs.lookup",
    "search": "_search",
    "warmup": "_warmup",
}


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return importlib.import_module(f"{__name__}.{name}")
    if name not in _DEFINED_IN:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(importlib.import_module(f"{__name__}.{_DEFINED_IN[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
