"""The default sampler. It proposes the points with the lowest confidence bound on their time."""

import math
from collections import deque
from collections.abc import Iterable, Sequence

import numpy as np
from optuna.study import Study
from optuna.trial import FrozenTrial

from blocktune.kernels.base_types import BaseConfig
from blocktune.tuner.samplers.base import LegalSampler, SamplerContext
from blocktune.tuner.samplers.gp import GaussianProcess, Observed
from blocktune.tuner.samplers.transfer import Observations, observations_of, residuals_of

BETA = 2.5  # The bound is the mean less this many standard deviations.
# All that follows is in log time. A point that needs a compile pays this for each round that has waited for one.
COMPILE_PENALTY, MAX_COMPILE_PENALTY = 0.01, 0.05
# It pays up to this much more as the cache grows to so many binaries, since one of those is likely to do.
FULL_CACHE_PENALTY, FULL_CACHE = 0.03, 500
MIN_GAIN = 0.01
FAR_FROM_BEST = 0.35
JITTER = 0.003
# Each round weighs only the most promising points, and the most promising point of the most promising tilings.
SHORTLIST, SHORTLISTED_TILINGS = 96, 64
# A problem this near, in octaves, has done the exploring that a first one must do for itself.
NEAR_PROBLEM = 1.6
MIN_TRIALS, MIN_TRIALS_WITH_A_NEIGHBOUR = 24, 8


class GuidedSampler(LegalSampler):
    """Starts from the cost model and the prior, and corrects them by this problem's trials and its neighbours'."""

    def __init__(self, context: SamplerContext) -> None:
        super().__init__(context)
        self._problem, self._history, self._measuring = context.problem, context.history, context.measuring
        self._model = self.point_set.model
        self._modelled = np.log(self._model.microseconds(context.problem), dtype=np.float32)
        self._corrections = self.point_set.predictor.correction(context.problem)
        self._predicted = self._modelled + self._corrections
        self._jitter = (self._random.random(len(self._modelled), dtype=np.float32) - 0.5) * (2 * JITTER)
        self._compiled = np.zeros(self.point_set.binaries.max() + 1, dtype=bool)
        self._times: dict[int, float] = {}
        self._pending: list[int] = []
        self._planned: deque[int] = deque()
        self._process: GaussianProcess | None = None
        self._nearest: tuple[float, ...] = ()
        self._observed = self._waits = 0
        self._min_trials = MIN_TRIALS

    def claim(self, config: BaseConfig) -> None:
        index = self.point_set.index[config]
        if self.candidates.open[index]:
            self._pending.append(index)
        super().claim(config)

    def learn(self, config: BaseConfig, us: float) -> None:
        super().learn(config, us)
        self._times[self.point_set.index[config]] = us

    def propose(self, study: Study, trial: FrozenTrial) -> int:
        return self._planned.popleft()

    def plan(self, most: int, needed: int, compiled: Iterable[BaseConfig]) -> int:
        self._pending = [index for index in self._pending if index not in self._times]
        self._share()
        if not most:
            return 0
        known = [*self.point_set.indices(compiled), *self._times, *self._pending]
        self._compiled[self.point_set.binaries[known]] = True
        chosen = self._explore(most, needed) if self._measuring else self._least(self._predicted, most).tolist()
        self._planned = deque(chosen)
        return len(chosen)

    def _explore(self, most: int, needed: int) -> list[int]:
        process, binaries, fastest = self._updated_process(), self.point_set.binaries, self._fastest()
        needed = max(needed, self._min_trials - len(self._times) - len(self._pending))
        misled = self._is_misled()
        penalty = COMPILE_PENALTY if misled else self._compile_penalty()
        mean, deviation = process.approximate()
        rough = mean - BETA * deviation + np.float32(penalty) * ~self._compiled[binaries] + self._jitter
        shortlist = [*self._least(rough, max(SHORTLIST, 2 * most)), *self._best_of_tilings(rough)]
        # Whatever the prior says, the cost model's own choice is tried if no trial has been like it.
        model_choices = self._least(self._modelled + self._jitter, 1).tolist() if self._observed else []
        points = np.array(list(dict.fromkeys([*self._pending, *fastest[:8], *model_choices, *shortlist])), dtype=int)
        posterior, untried = process.posterior(points), self.candidates.open[points]
        for at in range(len(self._pending)):
            posterior.add_pending(at)

        chosen: list[int] = []
        waits = False
        while len(chosen) < most and untried.any():
            # The leader is the best of the points that are tried or chosen, or at first the best of all.
            is_first = untried.all()
            leader = int(np.where(is_first | ~untried, posterior.mean, np.inf).argmin())
            cost = penalty * ~self._compiled[binaries[points]] + self._jitter[points]
            bounds = np.where(untried, posterior.mean - BETA * posterior.deviation_from(leader) + cost, np.inf)
            at = leader if is_first else int(bounds.argmin())
            if model_choices and self._is_overlooked(model_choice := model_choices.pop(), fastest):
                at = int((points == model_choice).argmax())
            elif len(chosen) >= needed and not misled and bounds[at] > posterior.mean[leader] - MIN_GAIN:
                break
            chosen.append(int(points[at]))
            waits |= not self._compiled[binaries[points[at]]]
            untried[at], self._compiled[binaries[points[at]]] = False, True
            posterior.add_pending(at)
        self._waits += waits
        return chosen

    def _fastest(self) -> list[int]:
        return sorted((index for index, us in self._times.items() if us < math.inf), key=self._times.__getitem__)

    def _compile_penalty(self) -> float:
        for_the_cache = FULL_CACHE_PENALTY * min(int(self._compiled.sum()) / FULL_CACHE, 1) ** 2
        return min(COMPILE_PENALTY * (1 + self._waits), MAX_COMPILE_PENALTY) + for_the_cache

    def _is_overlooked(self, model_choice: int, tried: Sequence[int]) -> bool:
        """Tells whether the cost model puts the point clearly ahead of all that has been tried."""
        return bool(self._modelled[model_choice] < self._modelled[tried].min(initial=math.inf) - 2 * MIN_GAIN)

    def _least(self, scores: np.ndarray, count: int) -> np.ndarray:
        """Returns the open points with the least scores, in order. Twice as many are checked after each shortfall."""
        wanted = count
        while (left := np.flatnonzero(self.candidates.open)).size:
            if wanted < len(left):
                left = left[np.argpartition(scores[left], wanted)[:wanted]]
            allowed = self.candidates.confirm(left[np.argsort(scores[left], kind="stable")].tolist())
            if len(allowed) >= count or len(left) < wanted:
                return allowed[:count]
            wanted *= 2
        return left

    def _best_of_tilings(self, scores: np.ndarray) -> np.ndarray:
        tilings, scores = self.point_set.tilings, np.where(self.candidates.open, scores, np.inf)
        least = np.full(tilings.max() + 1, np.inf, dtype=scores.dtype)
        np.minimum.at(least, tilings, scores)
        best = np.flatnonzero((scores == least[tilings]) & self.candidates.open)
        return self.candidates.confirm(best[np.argsort(scores[best], kind="stable")[:SHORTLISTED_TILINGS]].tolist())

    def _is_misled(self) -> bool:
        """Tells whether nearly all trials went to points far from the best, so that little is known near it."""
        tried = np.log(list(self._times.values()))
        return 4 * int((tried < tried.min(initial=math.inf) + FAR_FROM_BEST).sum()) < len(tried)

    def _share(self) -> None:
        if self._measuring and self._times:
            tried, times = list(self._times), {self.point_set.points[index]: us for index, us in self._times.items()}
            own = observations_of(self._problem, times, self._predicted[tried], self._corrections[tried], self._model)
            self._history.remember(self._problem, own)

    def _updated_process(self) -> GaussianProcess:
        """Starts anew when a nearer problem has been tried meanwhile, or when the residuals follow their median."""
        borrowed, position = self._history.near(self._problem), np.array(self._problem.position)
        nearest = tuple(borrowed[0].position) if borrowed else ()
        if self._process is None or nearest != self._nearest or not self._model.has_predictions:
            positions = np.array([position, *(observations.position for observations in borrowed)])
            self._process = GaussianProcess(self.point_set, self._predicted, self._corrections, positions)
            self._nearest, self._observed = nearest, 0
            if borrowed:
                known = [self._among_points(observations, number) for number, observations in enumerate(borrowed, 1)]
                self._process.observe(Observed(*map(np.concatenate, zip(*known, strict=True))))
                is_near = np.abs(positions[1] - position).sum() < NEAR_PROBLEM
                if is_near and len(known[0].points) >= MIN_TRIALS_WITH_A_NEIGHBOUR:
                    self._min_trials = MIN_TRIALS_WITH_A_NEIGHBOUR
        if len(self._times) > self._observed:
            tried = np.array(list(self._times))
            residuals, _ = residuals_of(list(self._times.values()), self._predicted[tried], self._model)
            own = tried, residuals, self._corrections[tried], np.zeros(len(tried), dtype=int)
            self._process.observe(Observed(*(column[self._observed :] for column in own)))
            self._observed = len(tried)
        return self._process

    def _among_points(self, observations: Observations, number: int) -> Observed:
        points = np.array([self.point_set.index.get(config, -1) for config in observations.configs])
        columns = points, observations.residuals, observations.corrections, np.full(len(points), number)
        return Observed(*(column[points >= 0] for column in columns))
