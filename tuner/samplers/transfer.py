"""Keeps a search's trials, and lends each problem those of the problems most like it, from the run or the store."""

import contextlib
import math
import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from blocktune.configs.features import LOWEST_TILE
from blocktune.configs.prior import Predictor
from blocktune.configs.records import MEASURED, Outcome, Record
from blocktune.kernels.errors import StoreError
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.versions import Versions
from blocktune.results.store.trials import append_trial, stored_shapes, stored_trials

NEIGHBOURS, MAX_FROM_ONE, MAX_BORROWED = 10, 32, 128
# A failure counts as this much slower than was thought, in log time, to steer away from its neighbours.
FAILURE = 0.3


class Observations(NamedTuple):
    """Some trials of one problem. In log time, each has its error after the prior's correction, and that correction."""

    place: np.ndarray
    configs: Sequence[Config]
    errors: np.ndarray
    corrections: np.ndarray


def place_of(problem: Problem) -> np.ndarray:
    """In octaves. The best config follows m and n more than k."""
    m, n, k = (math.log2(max(size, LOWEST_TILE)) for size in problem.shape)
    return np.array([m, n, k * 0.7])


def errors_of(us: Sequence[float], predicted: np.ndarray) -> tuple[np.ndarray, np.float64]:
    """Each trial's, in log time, and the usual one among those that passed."""
    errors = np.log(us) - predicted
    passed = np.isfinite(errors)
    usual = np.float64(np.median(errors[passed]) if passed.any() else 0)
    return np.where(passed, errors, usual + FAILURE), usual


def lessons_from(
    problem: Problem, configs: Sequence[Config], us: Sequence[float], predicted: np.ndarray, corrections: np.ndarray
) -> Observations:
    """Of the configs that were fastest or were predicted to be."""
    errors, usual = errors_of(us, predicted)
    kept = np.argsort(np.minimum(np.log(us), predicted + usual), kind="stable")[:MAX_FROM_ONE]
    return Observations(place_of(problem), [configs[at] for at in kept], errors[kept], corrections[kept])


class _Kin:
    """Problems that differ in their sizes alone. The lessons of a stored one are read when they are first wanted."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        self.lessons: dict[Problem, Observations | None] = dict.fromkeys(problems)
        self.problems = list(problems)
        self.places = np.array([place_of(problem) for problem in problems]).reshape(-1, 3)


class TrialHistory:
    """On one model of GPU, with one kernel. Trials of another Triton or kernel say nothing about this one."""

    def __init__(self, gpu: Gpu, source: str, versions: Versions, config_type: type[Config] = Config) -> None:
        self._gpu, self._source, self._versions, self._config_type = gpu, source, versions, config_type
        self._kin: dict[tuple[Problem, int], _Kin] = {}
        self._lock = threading.Lock()

    def record(self, problem: Problem, config: Config, outcome: Outcome) -> Record:
        return Record(problem, self._gpu, config, self._source, outcome, self._versions)

    def store(self, problem: Problem, config: Config, outcome: Outcome) -> None:
        append_trial(self.record(problem, config, outcome))

    def stored(self, problem: Problem) -> Mapping[Config, Outcome]:
        """A config's latest trial stands. If none passed, the fault was likely the machine's, and may be mended."""
        outcomes = {
            trial.config: trial.outcome
            for trial in stored_trials(problem, self._gpu, self._config_type)
            if trial.source == self._source and trial.versions == self._versions
        }
        return outcomes if any(outcome.ok for outcome in outcomes.values()) else {}

    def stored_like(self, problem: Problem) -> list[Problem]:
        """The engines' kernel has a search of its own, which starts from its neighbours' winners."""
        shapes = stored_shapes(problem.dtype, self._gpu) if self._config_type is Config else []
        return [replace(problem, m=m, n=n, k=k) for m, n, k in shapes]

    def remember(self, problem: Problem, lessons: Observations) -> None:
        with self._lock:
            kin = self._kin_of(problem)
            if problem not in kin.lessons:
                kin.problems.append(problem)
                kin.places = np.vstack([kin.places, lessons.place])
            kin.lessons[problem] = lessons

    def near(self, problem: Problem) -> list[Observations]:
        """The nearest first. Predictions teach nothing."""
        if self._source != MEASURED:
            return []
        with self._lock:
            kin = self._kin_of(problem)
            distances = np.abs(kin.places - place_of(problem)).sum(1)
            borrowed, room = [], MAX_BORROWED
            for other in (kin.problems[at] for at in np.argsort(distances, kind="stable")[: NEIGHBOURS + 1]):
                if other != problem and room > 0:
                    lessons = kin.lessons[other] = kin.lessons[other] or self._stored_lessons(other)
                    borrowed += [lessons] if lessons.configs else []
                    room -= len(lessons.configs)
            return borrowed

    def _kin_of(self, problem: Problem) -> _Kin:
        key = problem.kind, problem.batch
        if key not in self._kin:
            self._kin[key] = _Kin(self.stored_like(problem))
        return self._kin[key]

    def _stored_lessons(self, problem: Problem) -> Observations:
        # Another shape's unreadable file is no reason to stop this one.
        with contextlib.suppress(StoreError):
            if outcomes := self.stored(problem):
                predictor = Predictor(list(outcomes), problem.kind, self._gpu)
                us, predicted = [outcome.cost for outcome in outcomes.values()], predictor.microseconds(problem)
                return lessons_from(problem, list(outcomes), us, np.log(predicted), predictor.correction(problem))
        return Observations(place_of(problem), [], np.empty(0), np.empty(0))
