"""A Gaussian process over problems and points, for the residual of log time after the cost model and the prior.

With n observations y and their covariance K = L Lᵀ, it keeps L⁻¹ [n, n] and the whitened residuals L⁻¹y [n].
Products go through einsum, which stays on one core. BLAS would wake a thread on each core, and slow the compiles.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from blocktune.tuner.samplers.candidates import PointSet

# The standard deviations of what all points of a problem share, and of a timing.
PROBLEM_ERROR, NOISE = 0.2, 0.01
# The prior's correction may be off by this share of itself, so that trials can undo a stale one as a whole.
PRIOR_ERROR = 0.7
# Two problems' residuals correlate by FAR + NEAR · exp(-distance / OCTAVES).
FAR_CORRELATION, NEAR_CORRELATION, OCTAVES = 0.3, 0.65, 4.0
# The cost model's own error sizes count as this many observations when their common scale is estimated.
SCALE_WEIGHT = 16
MAX_OBSERVATIONS = 416


class _Kernel:
    """The covariance of two points: a term for each group that both are in, and one that decays with distance."""

    def __init__(self, point_set: PointSet) -> None:
        features, model = point_set.features, point_set.model
        major, minor = model.error_terms(features.varying)
        errors = major | minor
        self.groups = np.array([features.groups(axes) for axes in errors], dtype=int).reshape(-1, len(point_set.points))
        self.variances = np.square(list(errors.values()), dtype=np.float32)
        self.major_terms, self.local_variance = len(major), model.local_error**2
        lengths = np.array([model.axis_length(axis) for axis in features.varying], dtype=np.float32)
        self.coordinates = point_set.coordinates * lengths[:, None]

    def covariance(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        shared, distance = np.zeros((2, len(rows), len(columns)), dtype=np.float32)
        ours, theirs = (self.groups[:, points].astype(np.int32) for points in (rows, columns))
        for left, right, variance in zip(ours, theirs, self.variances, strict=True):
            shared += (left[:, None] == right) * variance
        for left, right in zip(self.coordinates[:, rows], self.coordinates[:, columns], strict=True):
            distance += np.abs(left[:, None] - right)
        return shared + self.local_variance * np.exp(-distance)


_kernel_of = lru_cache(maxsize=8)(_Kernel)


class Observed(NamedTuple):
    """Trials, with an element for each in every array. The problem in hand is number 0."""

    points: np.ndarray
    residuals: np.ndarray
    corrections: np.ndarray
    problems: np.ndarray


class GaussianProcess:
    def __init__(
        self, point_set: PointSet, predicted: np.ndarray, corrections: np.ndarray, positions: np.ndarray
    ) -> None:
        """`positions` [problems, sizes] are those of the problems that it will observe, by their numbers."""
        self._kernel, self._predicted, self._corrections = _kernel_of(point_set), predicted, corrections
        apart = np.abs(positions[:, None] - positions).sum(2)
        self._correlation = FAR_CORRELATION + NEAR_CORRELATION * np.exp(-apart / OCTAVES)
        np.fill_diagonal(self._correlation, 1)
        self._seen = Observed(np.empty(0, dtype=int), np.empty(0), np.empty(0), np.empty(0, dtype=int))
        self._inverse_factor, self._whitened = np.empty((0, 0)), np.empty(0)

    @property
    def scale(self) -> float:
        """How large the residuals have been, as a share of what was assumed. Small ones end a search sooner."""
        squares = np.square(self._whitened).clip(max=9)
        return math.sqrt((SCALE_WEIGHT + squares.sum()) / (SCALE_WEIGHT + len(squares)))

    def observe(self, new: Observed) -> None:
        """Adds a row to L⁻¹ for each observation."""
        before = len(self._whitened)
        new = Observed(*(column[: MAX_OBSERVATIONS - before] for column in new))
        self._seen = Observed(*map(np.concatenate, zip(self._seen, new, strict=True)))
        inverse = np.pad(self._inverse_factor, (0, len(new.points)))
        for at, row in enumerate(self._covariance(new, self._seen), before):
            explained = np.einsum("ij,j->i", inverse[:at, :at], row[:at])
            deviation = math.sqrt(max(row[at] - np.square(explained).sum(), 0) + NOISE**2)
            inverse[at, :at] = np.einsum("i,ij->j", explained, inverse[:at, :at]) / -deviation
            inverse[at, at] = 1 / deviation
        self._inverse_factor, self._whitened = inverse, np.einsum("ij,j->i", inverse, self._seen.residuals)

    def approximate(self) -> tuple[np.ndarray, np.ndarray]:
        """Returns a quick mean and deviation of every point, without the local term or the observations' overlap."""
        seen, kernel = self._seen, self._kernel
        weights = np.einsum("i,ij->j", self._whitened, self._inverse_factor)
        correlation = self._correlation[0, seen.problems]
        mean = self._predicted + float(PRIOR_ERROR**2 * (weights * seen.corrections).sum()) * self._corrections
        variance = np.full(len(mean), kernel.local_variance, dtype=np.float32)
        for number, (groups, size) in enumerate(zip(kernel.groups, kernel.variances, strict=True)):
            ours, count = groups[seen.points], groups.max() + 1
            mean += (size * np.bincount(ours, weights * correlation, count)).astype(np.float32).take(groups)
            if number < kernel.major_terms:
                variance += (size / (1 + 2 * np.bincount(ours, correlation**2, count))).astype(np.float32).take(groups)
        return mean, self.scale * np.sqrt(variance)

    def posterior(self, points: np.ndarray) -> "Posterior":
        asked = Observed(points, np.zeros(len(points)), self._corrections[points], np.zeros(len(points), dtype=int))
        explained = np.einsum("ij,jk->ik", self._inverse_factor, self._covariance(self._seen, asked))
        mean = self._predicted[points] + np.einsum("i,ij->j", self._whitened, explained)
        return Posterior(mean, self._covariance(asked, asked), explained, self.scale)

    def _covariance(self, rows: Observed, columns: Observed) -> np.ndarray:
        correlation = self._correlation[rows.problems][:, columns.problems]
        of_prior = PRIOR_ERROR**2 * rows.corrections[:, None] * columns.corrections
        of_problem = PROBLEM_ERROR**2 * (correlation == 1)
        return correlation * self._kernel.covariance(rows.points, columns.points) + of_problem + of_prior


class Posterior:
    """The exact posterior of a few points."""

    def __init__(self, mean: np.ndarray, covariance: np.ndarray, explained: np.ndarray, scale: float) -> None:
        self.mean, self._covariance, self._explained, self._scale = mean, covariance, explained, scale
        self._variance = covariance.diagonal() - np.square(explained).sum(0)

    def deviation_from(self, at: int) -> np.ndarray:
        """Returns the deviation of each point's difference from this one. What they share cannot change their order."""
        return self._scale * np.sqrt(np.maximum(self._variance + self._variance[at] - 2 * self._column(at), 0))

    def add_pending(self, at: int) -> None:
        """Narrows the variances by a trial of this point, whose time is not yet known."""
        factor = self._column(at) / math.sqrt(max(self._variance[at], 0) + NOISE**2)
        self._explained = np.vstack([self._explained, factor])
        self._variance = self._variance - np.square(factor)

    def _column(self, at: int) -> np.ndarray:
        return self._covariance[at] - np.einsum("i,ij->j", self._explained[:, at], self._explained)
