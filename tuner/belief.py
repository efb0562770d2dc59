"""A Gaussian process over a problem's points: how far each one's log time is from what the cost model says."""

import math
from collections import deque

import numpy as np

from blocktune.configs.cost_model import CostModel
from blocktune.kernels.problem import Problem
from blocktune.spaces.normalize import group_numbers, normalized

# The error is a sum of terms. Each is shared by the points that agree in its axes, and has this standard deviation.
_TILE = ("pipeline", "tile_m", "tile_n", "swap", "warp_m", "warp_n", "scheduler")
_SHARING = ("split_k", "stream_k")
TILING_AXES = (*_TILE, *_SHARING)
SHARED_ERRORS = {
    ("pipeline",): 0.2,
    _TILE: 0.07,
    ("pipeline", *_SHARING): 0.04,
    TILING_AXES: 0.04,
    ("preshuffle",): 0.03,
    ("b_preshuffle_quant",): 0.015,
    ("group_m",): 0.015,
}
# What all points share, what neighbours in the normalized space do, and the timer's.
COMMON, LOCAL, NOISE = 0.2, 0.04, 0.01
# How far apart the two ends of an axis are. The local errors of points that are one apart correlate by 1/e.
REACH = {
    **dict.fromkeys(("pipeline", "tile_m", "tile_n"), 3.0),
    **dict.fromkeys(("tile_k", "swap", "stages"), 1.0),
    **dict.fromkeys(("group_m", "a_preshuffle_quant"), 0.05),
}
OTHER_REACH = 0.4
# A failure counts as this much slower than was thought, to steer away from its neighbours.
FAILURE = 0.3
# Memory grows with each trial that is learned from. Later trials are ranked by these.
MOST_LESSONS = 256


class Belief:
    """Updated one trial at a time. Where a trial is narrows the doubt at once, before its time is known."""

    def __init__(self, model: CostModel, problem: Problem) -> None:
        self.mean = np.log(model.microseconds(problem))
        self._groups = [
            (group_numbers(model.axes[axis] for axis in axes), size) for axes, size in SHARED_ERRORS.items()
        ]
        self._variance = np.full(len(self.mean), COMMON**2 + LOCAL**2 + sum(size**2 for _, size in self._groups))
        columns = [normalized(column, log=True) * REACH.get(axis, OTHER_REACH) for axis, column in model.axes.items()]
        self._coordinates = np.array([column for column in columns if np.ptp(column)] or columns, dtype=np.float32)
        # The covariance between each lesson and every point, after Cholesky's method has removed the earlier lessons.
        self._factors = np.empty((MOST_LESSONS, len(self.mean)))
        self._lessons = 0
        self._waiting: deque[tuple[int, int, float]] = deque()
        self._arrived: dict[int, float] = {}

    @property
    def deviation(self) -> np.ndarray:
        return np.sqrt(np.maximum(self._variance, 0))

    def expect(self, index: int) -> None:
        if self._lessons == MOST_LESSONS:
            return
        distance = np.abs(self._coordinates - self._coordinates[:, index, None]).sum(0)
        covariance = COMMON**2 + LOCAL**2 * np.exp(-distance).astype(float)
        for numbers, size in self._groups:
            covariance[numbers == numbers[index]] += size**2
        earlier = self._factors[: self._lessons]
        doubt = math.sqrt(max(self._variance[index], 0) + NOISE**2)
        # einsum stays on one core, where a matrix product would wake a thread on each and slow the compiles.
        self._factors[self._lessons] = (covariance - np.einsum("i,ij->j", earlier[:, index], earlier)) / doubt
        self._variance -= np.square(self._factors[self._lessons])
        self._waiting.append((index, self._lessons, doubt))
        self._lessons += 1

    def observe(self, index: int, log_us: float) -> None:
        """Times are taken in the order in which they were expected."""
        self._arrived[index] = log_us
        while self._waiting and self._waiting[0][0] in self._arrived:
            index, lesson, doubt = self._waiting.popleft()
            surprise = self._arrived.pop(index) - self.mean[index]
            self.mean += self._factors[lesson] * (surprise if math.isfinite(surprise) else FAILURE) / doubt
