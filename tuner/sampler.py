"""An Optuna sampler that proposes only legal points that nobody has tried."""

import math
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from optuna.distributions import BaseDistribution, CategoricalDistribution
from optuna.samplers import BaseSampler
from optuna.study import Study
from optuna.trial import FrozenTrial, TrialState

from blocktune.configs.cost_model import CostModel
from blocktune.kernels.config import LAUNCH_AXES, Config
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.problem import Problem
from blocktune.spaces.normalize import group_numbers
from blocktune.tuner.belief import Belief

OPTIMISM = 1.5  # standard deviations in a point's favour
# A problem's first binaries compile side by side. Each one after them is a wait of its own.
FIRST_BINARIES = 15
# The rest are shares of a config's time, as logarithms. A point that needs a compile must promise this much more.
FIRST_COMPILE_PRICE, LATER_COMPILE_PRICE = 0.015, 0.08
WORTHWHILE_GAIN = 0.01
FAR = 0.35
JITTER = 0.005


class LegalSampler(BaseSampler):
    """Ranks the points by the cost model, corrected by the trials so far, with credit for what is still unknown.

    Drawing each axis by itself, as TPE does, mostly gives points that are illegal or already tried.
    """

    def __init__(self, points: Sequence[Config], problem: Problem, gpu: Gpu, seed: int, explore: bool = True) -> None:
        self._points = points
        self._index = {config: index for index, config in enumerate(points)}
        model = CostModel(points, problem.kind, gpu)
        self.distributions: dict[str, BaseDistribution] = {
            axis: CategoricalDistribution(np.unique(column).tolist()) for axis, column in model.axes.items()
        }
        for name in sorted(vars(points[0]).keys() - model.axes.keys()):  # Those of `Knobs` that are no axes.
            self.distributions[name] = CategoricalDistribution(sorted({getattr(point, name) for point in points}))
        self.config_type = type(points[0])
        self._belief = Belief(model, problem)
        self._explore = explore
        self._jitter = np.random.default_rng(seed).normal(0, JITTER * explore, len(points))
        self._untried = np.ones(len(points), dtype=bool)
        self._binaries = group_numbers(
            [model.axes["split_k"] > 1, model.axes["stream_k"] > 0]
            + [column for axis, column in model.axes.items() if axis not in LAUNCH_AXES or axis == "reduction_strategy"]
        )
        self._compiled = np.zeros(self._binaries.max() + 1, dtype=bool)
        self._new_binaries = 0
        self._failed = np.zeros(len(points), dtype=bool)

    def __contains__(self, config: Config) -> bool:
        return config in self._index

    @property
    def exhausted(self) -> bool:
        return not self._untried.any()

    def could_improve(self) -> bool:
        """On the best that has been tried, or that is expected of those being tried."""
        best = self._belief.mean[~self._untried & ~self._failed].min(initial=math.inf)
        return self._misled() or bool((self._hopes() < best - WORTHWHILE_GAIN).any())

    def favour(self, compiled: Collection[Config]) -> None:
        """Points that share a binary with these cost almost nothing to try."""
        self._compiled[self._binaries[[self._index[config] for config in compiled if config in self]]] = True

    def claim(self, config: Config) -> None:
        """The point is being tried, so it is not proposed again, and its neighbours are less of a mystery."""
        index = self._index[config]
        if self._untried[index]:
            self._untried[index] = False
            self._new_binaries += not self._compiled[self._binaries[index]]
            self._compiled[self._binaries[index]] = True
            self._belief.expect(index)

    def learn(self, config: Config, us: float) -> None:
        """A failure takes infinitely long."""
        self.claim(config)
        self._belief.observe(self._index[config], math.log(us))
        self._failed[self._index[config]] = us == math.inf

    def _misled(self) -> bool:
        """Whether nearly all trials went to points that are far from the best, so that little is known near it."""
        tried = np.where(self._failed, np.inf, self._belief.mean)[~self._untried]
        return 4 * int((tried < tried.min(initial=math.inf) + FAR).sum()) < len(tried)

    def _hopes(self) -> np.ndarray:
        price = FIRST_COMPILE_PRICE if self._new_binaries < FIRST_BINARIES or self._misled() else LATER_COMPILE_PRICE
        credit = OPTIMISM * self._belief.deviation - price * ~self._compiled[self._binaries]
        return np.where(self._untried, self._belief.mean - self._explore * credit, np.inf)

    def infer_relative_search_space(self, study: Study, trial: FrozenTrial) -> dict[str, BaseDistribution]:
        return self.distributions

    def sample_relative(
        self, study: Study, trial: FrozenTrial, search_space: dict[str, BaseDistribution]
    ) -> dict[str, Any]:
        config = self._points[int(np.argmin(self._hopes() + self._jitter))]
        self.claim(config)
        return dict(vars(config))

    def sample_independent(
        self, study: Study, trial: FrozenTrial, param_name: str, param_distribution: BaseDistribution
    ) -> Any:
        raise ValueError(f"{param_name} is not an axis of this study.")

    def after_trial(self, study: Study, trial: FrozenTrial, state: TrialState, values: Sequence[float] | None) -> None:
        self.learn(self.config_type(**trial.params), values[0] if values else math.inf)
