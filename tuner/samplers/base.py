"""The base of the samplers, which propose only legal points that nobody has tried."""

import abc
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from optuna.distributions import BaseDistribution
from optuna.samplers import BaseSampler
from optuna.study import Study
from optuna.trial import FrozenTrial

from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.tuner.samplers.candidates import Candidates
from blocktune.tuner.samplers.transfer import TrialHistory


class SamplerContext(NamedTuple):
    problem: BaseProblem
    candidates: Candidates
    history: TrialHistory
    seed: int
    measuring: bool


class LegalSampler(BaseSampler):
    """Proposes whole points, since drawing each axis by itself mostly gives ones that are illegal or tried."""

    max_trials: float = 64  # when no number is stated

    def __init__(self, context: SamplerContext) -> None:
        self.candidates, self.point_set = context.candidates, context.candidates.point_set
        self.proposed = self.point_set.points[0]  # Optuna does not ask for the only point of a space.
        self._random = np.random.default_rng(context.seed)

    def params_of(self, config: BaseConfig) -> dict[str, Any]:
        columns, index = self.point_set.model.columns, self.point_set.index[config]
        return {axis: columns[axis][index].item() for axis in self.point_set.distributions}

    def claim(self, config: BaseConfig) -> None:
        """Notes that the point is being tried, so that it is not proposed again."""
        self.candidates.open[self.point_set.index[config]] = False

    def learn(self, config: BaseConfig, us: float) -> None:
        """Takes a trial's time, which is infinite for a failure."""
        self.claim(config)

    def plan(self, most: int, needed: int, compiled: Iterable[BaseConfig]) -> int:
        """Returns how many points to ask for next. Beyond `needed`, it may hold back those unlikely to pay."""
        return min(most, int(self.candidates.open.sum()))

    @abc.abstractmethod
    def propose(self, study: Study, trial: FrozenTrial) -> int:
        """Returns the index of the next point."""

    def infer_relative_search_space(self, study: Study, trial: FrozenTrial) -> dict[str, BaseDistribution]:
        return self.point_set.distributions

    def sample_relative(
        self, study: Study, trial: FrozenTrial, search_space: dict[str, BaseDistribution]
    ) -> dict[str, Any]:
        self.proposed = self.point_set.points[self.propose(study, trial)]
        return self.params_of(self.proposed)

    def sample_independent(
        self, study: Study, trial: FrozenTrial, param_name: str, param_distribution: BaseDistribution
    ) -> Any:
        raise ValueError(f"{param_name} is not an axis of this study.")
