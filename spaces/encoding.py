"""Maps points to the unit cube, so that a distance along one axis compares with that along another."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

import numpy as np

from blocktune.kernels.gemm.config import AXES, Config


def axis_columns(configs: Sequence[Config]) -> dict[str, np.ndarray]:
    return {axis: np.array(list(map(attrgetter(axis), configs))) for axis in AXES}


def normalized(values: Sequence[Any] | np.ndarray, log: bool = False) -> np.ndarray:
    """One axis over the legal points. Numbers map by their range; names and booleans by their sorted order."""
    column = np.asarray(values)
    if not np.issubdtype(column.dtype, np.number):
        # False sorts before True, as their names do.
        names, index = np.unique(column, return_inverse=True)
        return index / max(len(names) - 1, 1)
    column = np.log2(np.maximum(column, 1)) if log else column
    span = np.ptp(column) if len(column) else 0
    return (column - column.min()) / span if span else np.zeros(len(column))


def group_numbers(columns: Iterable[np.ndarray]) -> np.ndarray:
    """The same number for points that agree in all of these columns."""
    numbers = np.zeros(1, dtype=np.int64)
    for column in columns:
        values, position = np.unique(column, return_inverse=True)
        numbers = numbers * len(values) + position
    return np.unique(numbers, return_inverse=True)[1]
