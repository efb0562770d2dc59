"""Maps points to the unit cube, so that a distance along one axis compares with that along another."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from blocktune.kernels.cost_model import Columns, Group


def normalized(values: Sequence[Any] | np.ndarray, log: bool = False) -> np.ndarray:
    """Maps one axis's values to [0, 1]: numbers by their range, and names and booleans by their sorted order."""
    column = np.asarray(values)
    if not np.issubdtype(column.dtype, np.number):
        # False sorts before True, as their names do.
        names, index = np.unique(column, return_inverse=True)
        return index / max(len(names) - 1, 1)
    column = np.log2(np.maximum(column, 1)) if log else column
    span = np.ptp(column) if len(column) else 0
    return (column - column.min()) / span if span else np.zeros(len(column))


def group_numbers(columns: Iterable[np.ndarray]) -> np.ndarray:
    """Numbers the rows from 0, with the same number for rows that agree in all of these columns."""
    numbers = np.zeros(1, dtype=np.int64)
    for column in columns:
        values, position = np.unique(column, return_inverse=True)
        numbers = numbers * len(values) + position
    return np.unique(numbers, return_inverse=True)[1]


class Features:
    """Holds each axis of a list of configs as an array, and groups the configs that agree in some axes."""

    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        self.codes = {axis: np.unique(column, return_inverse=True)[1] for axis, column in columns.items()}
        self.varying = [axis for axis, codes in self.codes.items() if codes.any()]
        self._groups: dict[Group, np.ndarray] = {}

    def groups(self, axes: Group) -> np.ndarray:
        """Returns the same number for configs that agree in these axes."""
        varying = tuple(axis for axis in axes if axis in self.varying)
        if varying not in self._groups:
            constant = np.zeros_like(next(iter(self.codes.values())))
            self._groups[varying] = group_numbers(self.codes[axis] for axis in varying) if varying else constant
        return self._groups[varying]

    def group_names(self, axes: Group) -> list[str]:
        groups = self.groups(axes)
        members = np.zeros(groups.max() + 1, dtype=int)
        members[groups] = np.arange(len(groups))
        values = (self.columns[axis][members].tolist() for axis in axes)
        return [" ".join(map(str, group)) for group in zip(*values, strict=True)]
