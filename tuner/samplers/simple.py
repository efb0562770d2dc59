"""The samplers that use neither the cost model nor other problems' trials."""

import math

import numpy as np
from optuna.samplers import TPESampler
from optuna.study import Study
from optuna.trial import FrozenTrial

from blocktune.tuner.samplers.base import LegalSampler, SamplerContext


class _SimpleSampler(LegalSampler):
    def __init__(self, context: SamplerContext) -> None:
        super().__init__(context)
        self.candidates.confirm(range(len(self.point_set.points)))

    def _least(self, scores: np.ndarray) -> int:
        return int(np.where(self.candidates.open, scores, np.inf).argmin())


class InOrderSampler(_SimpleSampler):
    max_trials = math.inf

    def propose(self, study: Study, trial: FrozenTrial) -> int:
        return int(self.candidates.open.argmax())


class UniformSampler(_SimpleSampler):
    def propose(self, study: Study, trial: FrozenTrial) -> int:
        return int(self._random.choice(np.flatnonzero(self.candidates.open)))


class SobolSampler(_SimpleSampler):
    """Proposes the open point that is nearest to the next of a Sobol sequence."""

    def __init__(self, context: SamplerContext) -> None:
        from torch.quasirandom import SobolEngine  # Imported late: the other samplers start without torch.

        super().__init__(context)
        self._sequence = SobolEngine(max(1, len(self.point_set.coordinates)), scramble=True, seed=context.seed)

    def propose(self, study: Study, trial: FrozenTrial) -> int:
        return self._least(np.square(self.point_set.coordinates - self._sequence.draw().numpy().T).sum(0))


class ParzenSampler(_SimpleSampler):
    """Proposes the open point that shares most axes with a draw of Optuna's TPE, which then learns of that point."""

    def __init__(self, context: SamplerContext) -> None:
        super().__init__(context)
        self._tpe = TPESampler(seed=context.seed % 2**32)

    def propose(self, study: Study, trial: FrozenTrial) -> int:
        misses = self._random.random(len(self.point_set.points))
        for axis, distribution in self.point_set.distributions.items():
            drawn = self._tpe.sample_independent(study, trial, axis, distribution)
            misses += self.point_set.model.columns[axis] != drawn
        return self._least(misses)
