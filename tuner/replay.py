"""Runs a search on recorded times in place of a GPU. It neither reads nor writes the user's store."""

import math
from collections import defaultdict
from collections.abc import Collection, Generator, Hashable, Iterator, Sequence
from typing import NamedTuple

from blocktune.configs.prior import Prior
from blocktune.configs.records import MEASURED, Outcome, Status
from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.operation import Versions
from blocktune.results.landscape import Landscape, ProblemOnGpu
from blocktune.results.store.trials import TrialStore
from blocktune.tuner.evaluators.base import Evaluator, Pause
from blocktune.tuner.learn import fit_prior
from blocktune.tuner.options import SearchOptions
from blocktune.tuner.samplers.candidates import Candidates, PointSet
from blocktune.tuner.samplers.transfer import TrialHistory
from blocktune.tuner.scheduler import ProblemQueue, run_interleaved
from blocktune.tuner.study import ProblemStudy


class Replayed(NamedTuple):
    key: ProblemOnGpu
    share: float  # the speed found, over the best recorded speed
    trials: int


class _RecordedEvaluator(Evaluator):
    def __init__(self, landscape: Landscape, gpu: Gpu) -> None:
        self.gpu, self._landscape = gpu, landscape
        self._binaries: dict[Hashable, BaseConfig] = {}

    def compiled(self, problem: BaseProblem) -> Collection[BaseConfig]:
        return self._binaries.values()

    def precompile(self, problem: BaseProblem, config: BaseConfig) -> None:
        self._binaries.setdefault(config.binary, config)

    def evaluate(self, problem: BaseProblem, config: BaseConfig, cutoff_us: float = math.inf) -> Outcome:
        us = self._landscape[ProblemOnGpu(problem, self.gpu)][config]
        return Outcome(Status.OK, us) if us < math.inf else Outcome(Status.INVALID)


class _NoStore(TrialStore):
    def append(self, problem: BaseProblem, config: BaseConfig, outcome: Outcome) -> None:
        pass

    def outcomes(self, problem: BaseProblem) -> dict[BaseConfig, Outcome]:
        return {}

    def tuned_like(self, problem: BaseProblem) -> list[BaseProblem]:
        return []


def replay(landscape: Landscape, options: SearchOptions, prior: Prior | None = None) -> Iterator[Replayed]:
    """Searches all of the landscape's problems in one run, so that they learn from each other."""
    kinds = defaultdict(list)
    for problem, gpu in landscape:
        kinds[problem.kind, gpu].append(problem)
    for (_, gpu), problems in kinds.items():
        yield from _replay_kind(landscape, problems, gpu, options, prior)


def replay_held_out(landscape: Landscape, options: SearchOptions, training: Landscape) -> Iterator[Replayed]:
    """Searches each (n, k) apart, with a prior that is fitted to the other ones in `training`."""
    for weight in dict.fromkeys(key.problem.weight for key in landscape):
        prior = fit_prior({key: times for key, times in training.items() if key.problem.weight != weight})
        held_out = {key: times for key, times in landscape.items() if key.problem.weight == weight}
        yield from replay(held_out, options, prior)


def _replay_kind(
    landscape: Landscape, problems: Sequence[BaseProblem], gpu: Gpu, options: SearchOptions, prior: Prior | None
) -> Iterator[Replayed]:
    points = list(dict.fromkeys(config for problem in problems for config in landscape[ProblemOnGpu(problem, gpu)]))
    point_set, queue = PointSet(points, problems[0].kind, gpu, prior), ProblemQueue(problems)
    evaluator, history = _RecordedEvaluator(landscape, gpu), TrialHistory(_NoStore(gpu, MEASURED, Versions("", "")))

    def search(problem: BaseProblem) -> Generator[Pause, None, Replayed]:
        times, candidates = landscape[ProblemOnGpu(problem, gpu)], Candidates(point_set)
        candidates.open[:] = False
        candidates.open[point_set.indices(times)] = True
        study = ProblemStudy(problem, candidates, evaluator, history, options, queue.concurrency)
        yield from study.rounds()
        return Replayed(ProblemOnGpu(problem, gpu), min(times.values()) / study.best_us, len(study.outcomes))

    return run_interleaved(queue, search)
