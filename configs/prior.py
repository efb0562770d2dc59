"""The learned prior: how far recorded timings were from the cost model, as a sum of small tables.

A table belongs to some axes. It gives each group of configs that agree in them a term for each situation. A scope,
an axis, a value or a situation that was never recorded has no term, which leaves the cost model as it is.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

import numpy as np

from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.cost_model import LEVELS
from blocktune.kernels.gpus import Gpu
from blocktune.spaces.encoding import Features

PRIOR_FILE = "prior.json"
UNIT = 0.001  # of a term, in log time
# By axes, then by their values, then by situation.
Tables = dict[str, dict[str, dict[str, int]]]


@dataclass(frozen=True, eq=False)
class Prior:
    scopes: dict[str, Tables] = field(default_factory=dict)


@cache
def shipped_prior() -> Prior:
    return Prior(json.loads((files("blocktune.configs") / PRIOR_FILE).read_bytes()))


class _Table:
    def __init__(self, terms: dict[str, dict[str, int]], groups: np.ndarray, names: Sequence[str]) -> None:
        self._groups, self._count = groups, len(names)
        self._by_situation: dict[str, np.ndarray] = {}
        self._by_level: dict[str, np.ndarray] = {}
        for group, name in enumerate(names):
            for situation, term in terms.get(name, {}).items():
                measure, _, level = situation.partition("@")
                rows = self._by_level if level else self._by_situation
                if measure not in rows:
                    rows[measure] = np.zeros(self._count * (LEVELS if level else 1), dtype=np.float32)
                rows[measure][int(level or 0) * self._count + group] = term * UNIT

    def add_to(self, total: np.ndarray, classes: Sequence[str], levels: dict[str, np.ndarray]) -> None:
        if rows := [self._by_situation[name] for name in classes if name in self._by_situation]:
            total += np.sum(rows, axis=0).take(self._groups)
        for measure, row in self._by_level.items():
            total += row.take(levels[measure] * self._count + self._groups)


class Predictor:
    """Predicts times by the cost model with the prior on top, for fixed configs and any problem of one kind."""

    def __init__(self, configs: Sequence[BaseConfig], kind: BaseProblem, gpu: Gpu, prior: Prior | None = None) -> None:
        self.model, self._count = kind.op.cost_model(configs, kind, gpu), len(configs)
        self.features = features = Features(kind.op.features(self.model.columns))
        self._tables = [
            _Table(terms, features.groups(axes), features.group_names(axes))
            for name, terms in (prior or shipped_prior()).scopes.get(self.model.scope, {}).items()
            if set(axes := tuple(name.split())) <= features.columns.keys()
        ]

    def correction(self, problem: BaseProblem) -> np.ndarray:
        """Returns what the prior adds to the logarithm of the cost model's time."""
        total = np.zeros(self._count, dtype=np.float32)
        classes, levels = self.model.situations(problem), self.model.levels(problem)
        for table in self._tables:
            table.add_to(total, classes, levels)
        return total

    def microseconds(self, problem: BaseProblem) -> np.ndarray:
        return self.model.microseconds(problem) * np.exp(self.correction(problem))
