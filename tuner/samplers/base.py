"""Optuna samplers that propose only legal points that nobody has tried, and those of them that need no prior."""

import abc
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from optuna.distributions import BaseDistribution, CategoricalDistribution
from optuna.samplers import BaseSampler, TPESampler
from optuna.study import Study
from optuna.trial import FrozenTrial

from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.problem import Problem
from blocktune.tuner.samplers.candidates import Candidates
from blocktune.tuner.samplers.transfer import TrialHistory


class SamplerContext(NamedTuple):
    problem: Problem
    candidates: Candidates
    experience: TrialHistory
    seed: int
    measuring: bool


class LegalSampler(BaseSampler):
    """Drawing each axis by itself mostly gives points that are illegal or already tried."""

    def __init__(self, brief: SamplerContext) -> None:
        self.candidates, self.catalog = brief.candidates, brief.candidates.catalog
        self._random = np.random.default_rng(brief.seed)

    def __contains__(self, config: Config) -> bool:
        return config in self.candidates

    def config_of(self, params: dict[str, Any]) -> Config:
        """A study has no parameter for an axis with one value."""
        return replace(self.catalog.points[0], **params)

    def params_of(self, config: Config) -> dict[str, Any]:
        return {axis: getattr(config, axis) for axis in self.catalog.distributions}

    def claim(self, config: Config) -> None:
        """The point is being tried, so it is not proposed again."""
        self.candidates.open[self.catalog.index[config]] = False

    def learn(self, config: Config, us: float) -> None:
        """A failure takes infinitely long."""
        self.claim(config)

    def plan(self, most: int, needed: int, compiled: Iterable[Config]) -> int:
        """How many points to ask for next. Beyond `needed`, a sampler may hold back those that are unlikely to pay."""
        untried = np.flatnonzero(self.candidates.open).tolist()
        allowed = (index for index in untried if self.candidates.confirm([index]).size)
        return len(list(islice(allowed, most)))

    @abc.abstractmethod
    def propose(self, study: Study, trial: FrozenTrial) -> int: ...

    def infer_relative_search_space(self, study: Study, trial: FrozenTrial) -> dict[str, BaseDistribution]:
        return self.catalog.distributions

    def sample_relative(
        self, study: Study, trial: FrozenTrial, search_space: dict[str, BaseDistribution]
    ) -> dict[str, Any]:
        return self.params_of(self.catalog.points[self.propose(study, trial)])

    def sample_independent(
        self, study: Study, trial: FrozenTrial, param_name: str, param_distribution: BaseDistribution
    ) -> Any:
        raise ValueError(f"{param_name} is not an axis of this study.")


class GridSampler(LegalSampler):
    """In the order of the space."""

    def __init__(self, brief: SamplerContext) -> None:
        super().__init__(brief)
        self.candidates.confirm(range(len(self.catalog.points)))

    def propose(self, study: Study, trial: FrozenTrial) -> int:
        return int(self.candidates.open.argmax())


class RandomSampler(GridSampler):
    def propose(self, study: Study, trial: FrozenTrial) -> int:
        return int(self._random.choice(np.flatnonzero(self.candidates.open)))


class SobolSampler(GridSampler):
    """The open point that is nearest to the next of a Sobol sequence."""

    def __init__(self, brief: SamplerContext) -> None:
        from torch.quasirandom import SobolEngine  # Imported late: the other samplers start without torch.

        super().__init__(brief)
        self._sequence = SobolEngine(max(1, len(self.catalog.places)), scramble=True, seed=brief.seed)

    def propose(self, study: Study, trial: FrozenTrial) -> int:
        distances = np.square(self.catalog.places - self._sequence.draw().numpy().T).sum(0)
        return int(np.where(self.candidates.open, distances, np.inf).argmin())


class ParzenSampler(GridSampler):
    """Optuna's TPE. Its proposal moves to the open point that shares most axes with it, and that is what it learns."""

    def __init__(self, brief: SamplerContext) -> None:
        super().__init__(brief)
        self._tpe = TPESampler(seed=brief.seed % 2**32)
        self._columns = self.catalog.features.columns | self.catalog.predictor.model.axes

    def propose(self, study: Study, trial: FrozenTrial) -> int:
        misses = self._random.random(len(self.catalog.points))
        for axis, distribution in self.catalog.distributions.items():
            assert isinstance(distribution, CategoricalDistribution)
            misses += self._columns[axis] != self._tpe.sample_independent(study, trial, axis, distribution)
        return int(np.where(self.candidates.open, misses, np.inf).argmin())
