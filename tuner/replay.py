"""Runs a search on recorded times in place of a GPU. It neither reads nor writes the user's store."""

import math
from collections import defaultdict
from collections.abc import Collection, Generator, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from blocktune.configs.prior import Prior
from blocktune.configs.records import MEASURED, Outcome, Status
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.versions import Versions
from blocktune.results.landscape import Landscape, Site
from blocktune.tuner.evaluators.base import Pause
from blocktune.tuner.learn import fit_prior
from blocktune.tuner.samplers.candidates import Candidates, CandidateSet
from blocktune.tuner.samplers.transfer import TrialHistory
from blocktune.tuner.scheduler import ProblemQueue, run_interleaved
from blocktune.tuner.study import Budget, ProblemStudy


class Replayed(NamedTuple):
    site: Site
    share: float  # of the best recorded speed
    trials: int


class _RecordedEvaluator:
    source = MEASURED

    def __init__(self, landscape: Landscape, gpu: Gpu) -> None:
        self.gpu, self._landscape = gpu, landscape
        self._binaries: dict[Config, Config] = {}

    def compiled(self, problem: Problem) -> Collection[Config]:
        return self._binaries.values()

    def expect(self, problem: Problem, config: Config) -> None:
        self._binaries.setdefault(config.binary, config)

    def evaluate(self, problem: Problem, config: Config, cutoff_us: float = math.inf) -> Outcome:
        us = self._landscape[Site(problem, self.gpu)][config]
        return Outcome(Status.OK, us) if us < math.inf else Outcome(Status.INVALID)

    def race(self, problem: Problem, configs: Sequence[Config]) -> list[Outcome]:
        return [self.evaluate(problem, config) for config in configs]


class _Unstored(TrialHistory):
    def store(self, problem: Problem, config: Config, outcome: Outcome) -> None:
        pass

    def stored(self, problem: Problem) -> Mapping[Config, Outcome]:
        return {}

    def stored_like(self, problem: Problem) -> list[Problem]:
        return []


def replay(landscape: Landscape, budget: Budget, prior: Prior | None = None) -> Iterator[Replayed]:
    """As one search of all its problems, which learn from each other."""
    kinds = defaultdict(list)
    for problem, gpu in landscape:
        kinds[problem.kind, gpu].append(problem)
    for (_, gpu), problems in kinds.items():
        yield from _replay_kind(landscape, problems, gpu, budget, prior)


def replay_held_out(landscape: Landscape, budget: Budget, lessons: Landscape) -> Iterator[Replayed]:
    """A search for each (n, k), with a prior that is fitted to the other ones in `lessons`."""
    for weight in dict.fromkeys(site.problem.shape[1:] for site in landscape):
        prior = fit_prior({site: times for site, times in lessons.items() if site.problem.shape[1:] != weight})
        held_out = {site: times for site, times in landscape.items() if site.problem.shape[1:] == weight}
        yield from replay(held_out, budget, prior)


def _replay_kind(
    landscape: Landscape, problems: Sequence[Problem], gpu: Gpu, budget: Budget, prior: Prior | None
) -> Iterator[Replayed]:
    points = list(dict.fromkeys(config for problem in problems for config in landscape[Site(problem, gpu)]))
    catalog, queue = CandidateSet(points, problems[0].kind, gpu, prior), ProblemQueue(problems)
    evaluator, experience = _RecordedEvaluator(landscape, gpu), _Unstored(gpu, MEASURED, Versions("", ""))

    def search(problem: Problem) -> Generator[Pause, None, Replayed]:
        times, candidates = landscape[Site(problem, gpu)], Candidates(catalog)
        candidates.open[:] = False
        candidates.open[catalog.indices(times)] = True
        study = ProblemStudy(problem, candidates, evaluator, replace(budget, concurrency=queue.concurrency), experience)
        yield from study.rounds(None, lambda: None)
        return Replayed(Site(problem, gpu), min(times.values()) / study.best_us, len(study.outcomes))

    return run_interleaved(queue, search)
