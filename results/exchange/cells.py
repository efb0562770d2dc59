"""Parses the times, axes and GPUs in the cells of an export or a landscape."""

from functools import lru_cache
from typing import Any

from blocktune.configs.records import stored_gpu
from blocktune.configs.tables import gpu_named
from blocktune.kernels.gemm.config import DEFAULTS, check_axis_value
from blocktune.kernels.gpus import Gpu
from blocktune.spaces.values import UNSET, parse_like, plain, positive_number, whole_number

GPU_COLUMNS = ("arch", "sms", "memory_gib", "l2_mib")


def microseconds(name: str, cell: str) -> float | None:
    return None if plain(cell).lstrip("'") in (*UNSET, "inf") else positive_number(name, cell)


@lru_cache(maxsize=4096)
def axis_value(axis: str, cell: str) -> Any:
    value = parse_like(axis, cell, DEFAULTS[axis]) if cell else DEFAULTS[axis]
    check_axis_value(axis, value)
    return value


def gpu_of(name: str, *figures: str) -> Gpu:
    """`figures` are the cells of `GPU_COLUMNS`. Without them, the card must be one that is known here."""
    if not figures or not all(figures):
        return gpu_named(name)
    sizes = {column: whole_number(column, cell) for column, cell in zip(GPU_COLUMNS[1:], figures[1:], strict=True)}
    return stored_gpu({"name": name, "arch": plain(figures[0]), **sizes})
