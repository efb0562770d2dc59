"""Lends each problem the trials of the problems most like it, from this run or from the store."""

import math
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from blocktune.configs.prior import Predictor
from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.cost_model import CostModel
from blocktune.kernels.errors import StoreError
from blocktune.results.store.trials import TrialStore

MAX_NEIGHBOURS, MAX_FROM_ONE, MAX_BORROWED = 10, 32, 128
# A failure counts as this much slower than was predicted, in log time, to steer away from its neighbours.
FAILURE = 0.3


class Observations(NamedTuple):
    """Some trials of one problem, in log time: each one's residual, and the prior's part in its prediction."""

    position: np.ndarray
    configs: Sequence[BaseConfig]
    residuals: np.ndarray
    corrections: np.ndarray
    fastest: BaseConfig | None = None


def residuals_of(us: Sequence[float], predicted: np.ndarray, model: CostModel) -> tuple[np.ndarray, np.float64]:
    """Returns each trial's log time less its prediction, and the median of that among the trials that passed."""
    residuals = np.log(us) - predicted
    passed = np.isfinite(residuals)
    median = np.float64(np.median(residuals[passed]) if passed.any() else 0)
    if not model.has_predictions:
        # Only differences mean anything then, and how bad the slower half is says little about the best.
        return np.minimum(residuals - median, FAILURE), median
    return np.where(passed, residuals, median + FAILURE), median


def observations_of(
    problem: BaseProblem, times: Mapping[BaseConfig, float], predicted: np.ndarray, corrections: np.ndarray,
    model: CostModel,
) -> Observations:  # fmt: skip
    """Keeps the best trials, by measured or by predicted time, to warm-start similar problems."""
    configs, us = list(times), list(times.values())
    residuals, median = residuals_of(us, predicted, model)
    kept = np.argsort(np.minimum(np.log(us), predicted + median), kind="stable")[:MAX_FROM_ONE]
    best = [configs[at] for at in kept], residuals[kept], corrections[kept]
    return Observations(np.array(problem.position), *best, min(configs, key=times.__getitem__))


class TrialHistory:
    """The observations of one search. Those of a stored problem are read when they are first wanted."""

    def __init__(self, store: TrialStore) -> None:
        self.store, self._lock = store, threading.Lock()
        self._kinds: dict[BaseProblem, dict[BaseProblem, Observations | None]] = {}
        self._position = cache(attrgetter("position"))

    def remember(self, problem: BaseProblem, observations: Observations) -> None:
        with self._lock:
            self._of_kind(problem)[problem] = observations

    def near(self, problem: BaseProblem) -> list[Observations]:
        """Returns the observations of the nearest other problems, the nearest first."""
        with self._lock:
            known = self._of_kind(problem)
            others = [other for other in known if other != problem]
            positions = np.array(list(map(self._position, others))).reshape(len(others), len(problem.position))
            borrowed, room = [], MAX_BORROWED
            for at in np.argsort(np.abs(positions - problem.position).sum(1), kind="stable")[:MAX_NEIGHBOURS]:
                if room > 0:
                    observations = known[others[at]] = known[others[at]] or self._stored(others[at])
                    borrowed += [observations] if observations.configs else []
                    room -= len(observations.configs)
            return borrowed

    def _of_kind(self, problem: BaseProblem) -> dict[BaseProblem, Observations | None]:
        if problem.kind not in self._kinds:
            self._kinds[problem.kind] = dict.fromkeys(self.store.tuned_like(problem))
        return self._kinds[problem.kind]

    def _stored(self, problem: BaseProblem) -> Observations:
        with suppress(StoreError):  # Another problem's unreadable file is no reason to stop this one.
            times = {config: outcome.cost for config, outcome in self.store.outcomes(problem).items()}
            if min(times.values(), default=math.inf) < math.inf:
                predictor = Predictor(list(times), problem.kind, self.store.gpu)
                predicted, corrections = np.log(predictor.microseconds(problem)), predictor.correction(problem)
                return observations_of(problem, times, predicted, corrections, predictor.model)
        return Observations(np.array(problem.position), [], np.empty(0), np.empty(0))
