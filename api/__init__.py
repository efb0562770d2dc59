"""Finds the fastest kernel for a block-scaled matrix multiply, proves it right, and serves it.

Names load on first use, so that a serving process imports neither optuna nor pandas, and the command line starts
without torch.
"""

import importlib
from typing import TYPE_CHECKING, Any

from blocktune.kernels.config import Config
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

if TYPE_CHECKING:
    from blocktune import layouts, nn, results, tasks
    from blocktune.configs.lookup import Choice, reload
    from blocktune.finding import lookup
    from blocktune.kernels.prepared import PreparedWeight
    from blocktune.runtime import gemm, prepare, quantize
    from blocktune.searching import search
    from blocktune.warming import warmup

__version__ = "0.1.0"
__all__ = [
    "BlocktuneError",
    "Choice",
    "Config",
    "ConfigError",
    "GpuError",
    "InputError",
    "MachineError",
    "PreparedWeight",
    "SearchError",
    "StoreError",
    "TooLargeError",
    "gemm",
    "layouts",
    "lookup",
    "nn",
    "prepare",
    "quantize",
    "reload",
    "results",
    "search",
    "tasks",
    "warmup",
]

_MODULES = ("layouts", "nn", "results", "tasks")
_HOMES = {
    "Choice": "configs.lookup",
    "PreparedWeight": "kernels.prepared",
    "gemm": "runtime",
    "lookup": "finding",
    "prepare": "runtime",
    "quantize": "runtime",
    "reload": "configs.lookup",
    "search": "searching",
    "warmup": "warming",
}


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return importlib.import_module(f"{__name__}.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
