"""What is known of configs' times before any trial. The base class knows nothing."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from blocktune.kernels.base_types import BaseConfig
from blocktune.kernels.gpus import Gpu

Columns = dict[str, np.ndarray]  # for each axis, its value in each config
Group = tuple[str, ...]  # axes; the configs that agree in all of them share a term


def axis_columns(configs: Sequence[BaseConfig]) -> Columns:
    columns = {axis: np.array([getattr(config, axis, None) for config in configs]) for axis in vars(configs[0])}
    # A column that holds None beside numbers cannot be sorted.
    return {axis: column.astype(str) if column.dtype == object else column for axis, column in columns.items()}


class CostModel:
    """Predicts the times of fixed configs, for any problem of one kind, and says how far off it may be.

    Errors are standard deviations of log time.
    """

    has_predictions = False
    axis_error = 0.25  # of the configs that share one axis's value
    local_error = 0.15  # of configs that are close in the normalized space
    # The tables of the learned prior. Each has the size of its terms in every situation, and in a single one.
    prior_tables: ClassVar[dict[Group, tuple[float, float]]] = {}
    level_tables: ClassVar[dict[Group, dict[str, float]]] = {}
    scope = ""  # The prior has a part for each scope, and none for this one.

    def __init__(self, configs: Sequence[Any], kind: Any, gpu: Gpu) -> None:
        self.columns, self._count = axis_columns(configs), len(configs)

    def microseconds(self, problem: Any) -> np.ndarray:
        return np.ones(self._count)

    def untuned_penalties(self) -> np.ndarray:
        """Returns a factor on each time, for choosing a config with no trial at all."""
        return np.ones(self._count)

    def error_terms(self, varying: Sequence[str]) -> tuple[dict[Group, float], dict[Group, float]]:
        """Returns the groups of configs whose errors go together: the major ones, and the minor ones."""
        return {(axis,): self.axis_error for axis in varying}, {}

    def axis_length(self, axis: str) -> float:
        """Returns the distance between an axis's ends. Local errors correlate by exp(-distance)."""
        return 1.0

    def situations(self, problem: Any) -> list[str]:
        """Returns the classes of problems that this one is in, for the prior."""
        return []

    def levels(self, problem: Any) -> Columns:
        """Returns how each config meets the problem, in whole numbers below `LEVELS`, for the prior."""
        return {}

    def carries_over(self, config: Any, first: Any, second: Any) -> bool:
        """Tells whether a config that won the first problem is likely to suit the second, as with the same grid."""
        return False


LEVELS = 16
