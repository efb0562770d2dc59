"""The default sampler: the prior, corrected by this problem's trials and its neighbours', with credit for doubt."""

import math
from collections import deque
from collections.abc import Iterable, Sequence

import numpy as np
from optuna.study import Study
from optuna.trial import FrozenTrial

from blocktune.configs.features import TILING
from blocktune.kernels.gemm.config import Config
from blocktune.tuner.samplers.base import LegalSampler, SamplerContext
from blocktune.tuner.samplers.gp import GaussianProcess, Observed
from blocktune.tuner.samplers.transfer import Observations, errors_of, lessons_from, place_of

OPTIMISM = 2.5  # standard deviations in a point's favour
# In log time. A point that needs a compile must promise this much more for each round that has waited for one.
COMPILE_PRICE, HIGHEST_PRICE = 0.01, 0.05
# It must promise up to this much more as the binaries at hand grow to so many, since one of them is likely to do.
PLENTY_PRICE, PLENTY = 0.03, 500
WORTHWHILE_GAIN = 0.01
FAR = 0.35
JITTER = 0.003
# Each round weighs only the most hopeful points, and the most hopeful point of the most hopeful tilings.
SHORTLIST, SHORTLISTED_TILINGS = 96, 64
# A problem this near, in octaves, has done the exploring that a first one must do for itself.
NEAR = 1.6
MIN_TRIALS, MIN_WITH_A_NEIGHBOUR = 24, 8


class GuidedSampler(LegalSampler):
    def __init__(self, brief: SamplerContext) -> None:
        super().__init__(brief)
        self._problem, self._experience, self._measuring = brief.problem, brief.experience, brief.measuring
        self._modelled = np.log(self.catalog.predictor.model.microseconds(brief.problem), dtype=np.float32)
        self._corrections = self.catalog.predictor.correction(brief.problem)
        self._predicted = self._modelled + self._corrections
        self._jitter = (self._random.random(len(self._modelled), dtype=np.float32) - 0.5) * (2 * JITTER)
        self._compiled = np.zeros(self.catalog.binaries.max() + 1, dtype=bool)
        self._times: dict[int, float] = {}
        self._awaited: list[int] = []
        self._planned: deque[int] = deque()
        self._belief: GaussianProcess | None = None
        self._nearest: tuple[float, ...] = ()
        self._taught = self._waits = 0
        self._fewest = MIN_TRIALS

    def claim(self, config: Config) -> None:
        index = self.catalog.index[config]
        if self.candidates.open[index]:
            self._awaited.append(index)
        super().claim(config)

    def learn(self, config: Config, us: float) -> None:
        super().learn(config, us)
        self._times[self.catalog.index[config]] = us

    def propose(self, study: Study, trial: FrozenTrial) -> int:
        return self._planned.popleft()

    def plan(self, most: int, needed: int, compiled: Iterable[Config]) -> int:
        self._awaited = [index for index in self._awaited if index not in self._times]
        self._share()
        if not most:
            return 0
        self._compiled[self.catalog.binaries[[*self.catalog.indices(compiled), *self._times, *self._awaited]]] = True
        if self._measuring:
            self._planned = deque(self._explore(most, needed))
        else:
            self._planned = deque(self._least(self._predicted, most).tolist())
        return len(self._planned)

    def _explore(self, most: int, needed: int) -> list[int]:
        belief, binaries = self._updated_belief(), self.catalog.binaries
        needed = max(needed, self._fewest - len(self._times) - len(self._awaited))
        misled = self._misled()
        plenty = PLENTY_PRICE * min(int(self._compiled.sum()) / PLENTY, 1) ** 2
        price = COMPILE_PRICE if misled else min(COMPILE_PRICE * (1 + self._waits), HIGHEST_PRICE) + plenty
        mean, deviation = belief.sketch()
        rough = mean - OPTIMISM * deviation + np.float32(price) * ~self._compiled[binaries] + self._jitter
        shortlist = [*self._least(rough, max(SHORTLIST, 2 * most)), *self._best_of_tilings(rough)]
        # Whatever the prior says, the cost model's own choice is tried if no trial has been like it.
        favourites = self._least(self._modelled + self._jitter, 1).tolist() if self._taught else []
        fastest = sorted((index for index, us in self._times.items() if us < math.inf), key=self._times.__getitem__)
        points = np.array(list(dict.fromkeys([*self._awaited, *fastest[:8], *favourites, *shortlist])), dtype=int)
        outlook, untried = belief.about(points), self.candidates.open[points]
        for at in range(len(self._awaited)):
            outlook.expect(at)

        chosen: list[int] = []
        waits = False
        while len(chosen) < most and untried.any():
            leader = int(np.where(untried == untried.all(), outlook.mean, np.inf).argmin())
            cost = price * ~self._compiled[binaries[points]] + self._jitter[points]
            hopes = np.where(untried, outlook.mean - OPTIMISM * outlook.doubt_beside(leader) + cost, np.inf)
            at = leader if untried.all() else int(hopes.argmin())
            if favourites and self._is_slighted(favourite := favourites.pop(), fastest):
                at = int((points == favourite).argmax())
            elif len(chosen) >= needed and not misled and hopes[at] > outlook.mean[leader] - WORTHWHILE_GAIN:
                break
            chosen.append(int(points[at]))
            waits |= not self._compiled[binaries[points[at]]]
            untried[at], self._compiled[binaries[points[at]]] = False, True
            outlook.expect(at)
        self._waits += waits
        return chosen

    def _is_slighted(self, favourite: int, tried: Sequence[int]) -> bool:
        """Whether the cost model puts it clearly ahead of all that has been tried."""
        return bool(self._modelled[favourite] < self._modelled[tried].min(initial=math.inf) - 2 * WORTHWHILE_GAIN)

    def _least(self, scores: np.ndarray, count: int) -> np.ndarray:
        """The open points with the least scores, in that order. Twice as many are checked after each shortfall."""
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
        tilings, scores = self.catalog.features.groups(TILING), np.where(self.candidates.open, scores, np.inf)
        least = np.full(tilings.max() + 1, np.inf, dtype=scores.dtype)
        np.minimum.at(least, tilings, scores)
        best = np.flatnonzero((scores == least[tilings]) & self.candidates.open)
        return self.candidates.confirm(best[np.argsort(scores[best], kind="stable")[:SHORTLISTED_TILINGS]].tolist())

    def _misled(self) -> bool:
        """Whether nearly all trials went to points that are far from the best, so that little is known near it."""
        tried = np.log(list(self._times.values()))
        return 4 * int((tried < tried.min(initial=math.inf) + FAR).sum()) < len(tried)

    def _share(self) -> None:
        if self._measuring and self._times:
            tried = list(self._times)
            configs, us = [self.catalog.points[index] for index in tried], list(self._times.values())
            lessons = lessons_from(self._problem, configs, us, self._predicted[tried], self._corrections[tried])
            self._experience.remember(self._problem, lessons)

    def _updated_belief(self) -> GaussianProcess:
        """It starts anew when a nearer problem has been tried meanwhile."""
        borrowed, place = self._experience.near(self._problem), place_of(self._problem)
        nearest = tuple(borrowed[0].place) if borrowed else ()
        if self._belief is None or nearest != self._nearest:
            places = np.array([place, *(lessons.place for lessons in borrowed)])
            self._belief = GaussianProcess(self.catalog, self._predicted, self._corrections, places)
            self._nearest, self._taught = nearest, 0
            if borrowed:
                known = [self._within_catalog(lessons, number) for number, lessons in enumerate(borrowed, 1)]
                self._belief.observe(Observed(*map(np.concatenate, zip(*known, strict=True))))
                if np.abs(places[1] - place).sum() < NEAR and len(known[0].points) >= MIN_WITH_A_NEIGHBOUR:
                    self._fewest = MIN_WITH_A_NEIGHBOUR
        if len(self._times) > self._taught:
            tried = np.array(list(self._times))
            errors, _ = errors_of(list(self._times.values()), self._predicted[tried])
            own = tried, errors, self._corrections[tried], np.zeros(len(tried), dtype=int)
            self._belief.observe(Observed(*(column[self._taught :] for column in own)))
            self._taught = len(tried)
        return self._belief

    def _within_catalog(self, lessons: Observations, number: int) -> Observed:
        points = np.array([self.catalog.index.get(config, -1) for config in lessons.configs])
        columns = points, lessons.errors, lessons.corrections, np.full(len(points), number)
        return Observed(*(column[points >= 0] for column in columns))
