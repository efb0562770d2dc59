"""A Gaussian process over problems and points: how far each log time is from what the cost model and the prior say.

Products go through einsum, which stays on one core. BLAS would wake a thread on each, and slow the compiles.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from blocktune.configs.features import SHARING, TILE, TILING
from blocktune.tuner.samplers.candidates import CandidateSet

# The error is a sum of terms. Each is shared by the points that agree in its axes, and has this standard deviation.
WIDE_ERRORS = {("pipeline",): 0.2, TILE: 0.06, ("pipeline", *SHARING): 0.04, TILING: 0.03}
SIDE_ERRORS = {("pipeline", "swap", "tile_m"): 0.03, ("pipeline", "swap", "tile_n"): 0.03}
AXIS_ERRORS = {"group_m": 0.015, "a_preshuffle_quant": 0.015, "b_preshuffle_quant": 0.015}
OTHER_AXIS_ERROR = 0.025
# What all points of a problem share, what neighbours in the normalized space do, and the timer's.
COMMON, LOCAL, NOISE = 0.2, 0.04, 0.01
# The prior's correction may be off by this share of itself, so that trials can undo a stale one as a whole.
DISTRUST = 0.7
# How far apart the two ends of an axis are. The local errors of points that are one apart correlate by 1/e.
REACH = {
    **dict.fromkeys(("pipeline", "tile_m", "tile_n"), 3.0),
    **dict.fromkeys(("tile_k", "swap", "stages"), 1.0),
    **dict.fromkeys(("group_m", "a_preshuffle_quant"), 0.05),
}
OTHER_REACH = 0.4
# Two problems' errors correlate by what all share, and by more if they are within some octaves of each other.
FAR_KINSHIP, NEAR_KINSHIP, OCTAVES = 0.3, 0.65, 4.0
# The sizes above count as this many trials when the trials show how large the errors really are.
SIZE_TRIALS = 16
MAX_LESSONS = 416


class _Terms:
    def __init__(self, catalog: CandidateSet) -> None:
        features = catalog.features
        single = {("pipeline", axis): AXIS_ERRORS.get(axis, OTHER_AXIS_ERROR) for axis in features.varying}
        sizes = WIDE_ERRORS | SIDE_ERRORS | {axes: size for axes, size in single.items() if axes[1] not in TILING}
        self.groups = np.array([features.groups(axes) for axes in sizes])
        self.variances = np.square(list(sizes.values()), dtype=np.float32)
        reach = [REACH.get(axis, OTHER_REACH) for axis in features.varying]
        self.places = catalog.places * np.array(reach, dtype=np.float32)[:, None]

    def covariance(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """Between points of one problem."""
        shared, distance = np.zeros((2, len(rows), len(columns)), dtype=np.float32)
        ours, theirs = (self.groups[:, points].astype(np.int32) for points in (rows, columns))
        for left, right, variance in zip(ours, theirs, self.variances, strict=True):
            shared += (left[:, None] == right) * variance
        for left, right in zip(self.places[:, rows], self.places[:, columns], strict=True):
            distance += np.abs(left[:, None] - right)
        return shared + LOCAL**2 * np.exp(-distance)


_terms = lru_cache(maxsize=8)(_Terms)


class Observed(NamedTuple):
    """Trials, a row each. The problem in hand is number 0."""

    points: np.ndarray
    errors: np.ndarray
    corrections: np.ndarray
    problems: np.ndarray


class GaussianProcess:
    def __init__(
        self, catalog: CandidateSet, predicted: np.ndarray, corrections: np.ndarray, places: np.ndarray
    ) -> None:
        """`places` are those of the problems that it will learn from, by their numbers."""
        self._terms, self._predicted, self._corrections = _terms(catalog), predicted, corrections
        apart = np.abs(places[:, None] - places).sum(2)
        self._kinship = FAR_KINSHIP + NEAR_KINSHIP * np.exp(-apart / OCTAVES)
        np.fill_diagonal(self._kinship, 1)
        self._seen = Observed(np.empty(0, dtype=int), np.empty(0), np.empty(0), np.empty(0, dtype=int))
        # The inverse of the Cholesky factor of the lessons' covariance. It turns errors into independent surprises.
        self._whitener = np.empty((0, 0))
        self._surprises = np.empty(0)

    @property
    def scale(self) -> float:
        """How large the errors have been, as a share of what was feared. Small ones end a search sooner."""
        squares = np.square(self._surprises).clip(max=9)
        return math.sqrt((SIZE_TRIALS + squares.sum()) / (SIZE_TRIALS + len(squares)))

    def observe(self, new: Observed) -> None:
        before = len(self._surprises)
        new = Observed(*(column[: MAX_LESSONS - before] for column in new))
        self._seen = Observed(*map(np.concatenate, zip(self._seen, new, strict=True)))
        covariance = self._covariance(new, self._seen)
        whitener = np.pad(self._whitener, (0, len(new.points)))
        for at, row in enumerate(covariance, before):
            known = np.einsum("ij,j->i", whitener[:at, :at], row[:at])
            doubt = math.sqrt(max(row[at] - np.square(known).sum(), 0) + NOISE**2)
            whitener[at, :at] = np.einsum("i,ij->j", known, whitener[:at, :at]) / -doubt
            whitener[at, at] = 1 / doubt
        self._whitener, self._surprises = whitener, np.einsum("ij,j->i", whitener, self._seen.errors)

    def sketch(self) -> tuple[np.ndarray, np.ndarray]:
        """A quick mean and deviation of every point. They leave out the local term, and how lessons overlap."""
        seen, terms = self._seen, self._terms
        weights, kinship = np.einsum("i,ij->j", self._surprises, self._whitener), self._kinship[0, seen.problems]
        mean = self._predicted + float(DISTRUST**2 * (weights * seen.corrections).sum()) * self._corrections
        variance = np.full(len(mean), LOCAL**2, dtype=np.float32)
        for number, (groups, size) in enumerate(zip(terms.groups, terms.variances, strict=True)):
            ours, count = groups[seen.points], groups.max() + 1
            mean += (size * np.bincount(ours, weights * kinship, count)).astype(np.float32).take(groups)
            if number < len(WIDE_ERRORS):
                variance += (size / (1 + 2 * np.bincount(ours, kinship**2, count))).astype(np.float32).take(groups)
        return mean, self.scale * np.sqrt(variance)

    def about(self, points: np.ndarray) -> "Posterior":
        asked = self._own(points)
        explained = np.einsum("ij,jk->ik", self._whitener, self._covariance(self._seen, asked))
        mean = self._predicted[points] + np.einsum("i,ij->j", self._surprises, explained)
        return Posterior(mean, self._covariance(asked, asked), explained, self.scale)

    def _own(self, points: np.ndarray) -> Observed:
        return Observed(points, np.zeros(len(points)), self._corrections[points], np.zeros(len(points), dtype=int))

    def _covariance(self, rows: Observed, columns: Observed) -> np.ndarray:
        kinship = self._kinship[rows.problems][:, columns.problems]
        distrust = DISTRUST**2 * rows.corrections[:, None] * columns.corrections
        return kinship * self._terms.covariance(rows.points, columns.points) + COMMON**2 * (kinship == 1) + distrust


class Posterior:
    """The belief about a few points. Where a trial will be narrows the doubt at once, before its time is known."""

    def __init__(self, mean: np.ndarray, covariance: np.ndarray, explained: np.ndarray, scale: float) -> None:
        self.mean, self._covariance, self._explained, self._scale = mean, covariance, explained, scale
        self._variance = covariance.diagonal() - np.square(explained).sum(0)

    def doubt_beside(self, at: int) -> np.ndarray:
        """The deviation of each point's difference from this one. What they share cannot change their order."""
        return self._scale * np.sqrt(np.maximum(self._variance + self._variance[at] - 2 * self._column(at), 0))

    def expect(self, at: int) -> None:
        factor = self._column(at) / math.sqrt(max(self._variance[at], 0) + NOISE**2)
        self._explained = np.vstack([self._explained, factor])
        self._variance = self._variance - np.square(factor)

    def _column(self, at: int) -> np.ndarray:
        return self._covariance[at] - np.einsum("i,ij->j", self._explained[:, at], self._explained)
