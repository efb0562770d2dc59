"""A hill climb, for a small space whose cost model can only rule out the worst tilings."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from blocktune.tuner.samplers.base import SamplerContext
from blocktune.tuner.samplers.guided import SHORTLISTED_TILINGS, GuidedSampler

NEIGHBOUR_PROBLEMS, CLIMBED_TILINGS = 4, 2
MAX_SLOWDOWN = 2.5  # as predicted, of a tiling that is worth a trial


class LocalSearchSampler(GuidedSampler):
    """Tries the neighbours' best configs and each likely tiling, and then changes one axis at a time in the fastest."""

    max_trials = 128

    def __init__(self, context: SamplerContext) -> None:
        super().__init__(context)
        self._allowed = self.candidates.confirm(range(len(self.point_set.points)))
        features = self.point_set.features
        self._codes = np.array([features.codes[axis] for axis in features.varying]).reshape(-1, len(self._jitter))
        self._is_tiling = [axis in context.problem.op.tiling_axes for axis in features.varying]
        ranked = self._allowed[np.argsort(self._predicted[self._allowed], kind="stable")]
        likely = ranked[self._predicted[ranked] < self._predicted[ranked[0]] + math.log(MAX_SLOWDOWN)]
        self._starts = self._first_of_each_tiling(likely.tolist())[:SHORTLISTED_TILINGS]

    def _explore(self, most: int, needed: int) -> list[int]:
        near = self._history.near(self._problem)[:NEIGHBOUR_PROBLEMS]
        theirs = self.point_set.indices(observations.fastest for observations in near if observations.fastest)
        starts = [*(self._closest(self._codes[:, index], self._allowed) for index in theirs), *self._starts]
        steps = (
            step for at in self._first_of_each_tiling(self._fastest())[:CLIMBED_TILINGS] for step in self._steps(at)
        )
        chosen = self._open(starts) or self._open(steps)
        # The guided sampler spends what is left of a stated number of trials.
        return chosen[:most] if chosen or not needed else super()._explore(most, needed)

    def _steps(self, start: int) -> Iterator[int]:
        """Yields the points that differ in one axis, and in as few others as the rules allow."""
        for axis, codes in enumerate(self._codes[:, self._allowed]):
            for code in np.unique(codes):
                if not self._is_tiling[axis] or abs(code - self._codes[axis, start]) == 1:
                    yield self._closest(self._codes[:, start], self._allowed[codes == code])

    def _closest(self, codes: np.ndarray, among: np.ndarray) -> int:
        return int(among[np.abs(self._codes[:, among] - codes[:, None]).sum(0).argmin()])

    def _first_of_each_tiling(self, indices: Iterable[int]) -> list[int]:
        firsts: dict[int, int] = {}
        for index in indices:
            firsts.setdefault(self.point_set.tilings[index], index)
        return list(firsts.values())

    def _open(self, indices: Iterable[int]) -> list[int]:
        return [index for index in dict.fromkeys(indices) if self.candidates.open[index]]
