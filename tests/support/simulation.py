"""Searches many shapes on a simulated GPU, to measure what the driving process costs.

`python tests/support/simulation.py COPIES` searches DeepSeek-V3's 144 shapes at TP 8, and COPIES - 1 sets of wider
ones, into $BLOCKTUNE_HOME. It leaves a landscape of them there, as landscape.csv.
"""

import csv
import json
import resource
import statistics
import sys
import time

import numpy as np

from blocktune.configs.paths import home
from blocktune.configs.records import MEASURED, Outcome, Status
from blocktune.kernels.gemm.cost_model import TILE, TILING
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import DEFAULT_GPU
from blocktune.spaces.space import Space
from blocktune.spaces.workloads.token_counts import DEFAULT_M
from blocktune.tuner.evaluators.base import Evaluator
from blocktune.tuner.options import SearchOptions
from blocktune.tuner.samplers.candidates import point_set_of
from blocktune.tuner.search import run_search

WEIGHTS = [(512, 7168), (2112, 7168), (3072, 1536), (4096, 512), (4608, 7168), (7168, 256), (7168, 2048), (7168, 2304)]
ERROR = 0.05


class SimulatedEvaluator(Evaluator):
    """Times are the predicted ones with errors that no prior knows: some hold for all shapes, and some for one."""

    gpu, source = DEFAULT_GPU, MEASURED

    def __init__(self, space, kind):
        self.point_set = point_set_of(space, kind, self.gpu)
        features = self.point_set.features
        self._groups = [features.groups(axes) for axes in (TILE, TILING, ("pipeline", "stages"), ("unroll",))]
        self._lasting = self._errors([*self._groups, self.point_set.binaries], ERROR, 0)
        self._times, self.binaries, self.calls, self.seconds = {}, {}, [], 0.0

    @staticmethod
    def _errors(groupings, size, seed):
        random = np.random.default_rng(seed)
        return sum(random.normal(0, size, groups.max() + 1)[groups] for groups in groupings) / len(groupings) ** 0.5

    def times(self, problem):
        if problem not in self._times:
            started = time.process_time()
            own = self._errors(self._groups[:2], ERROR / 2, problem.shape)
            self._times = dict(list(self._times.items())[-16:])
            self._times[problem] = self.point_set.predictor.microseconds(problem) * np.exp(self._lasting + own)
            self.seconds += time.process_time() - started
        return self._times[problem]

    def share(self, problem, config):
        """Returns the config's speed over the best speed among all legal points."""
        times, points = self.times(problem), self.point_set.points
        best = next(index for index in times.argsort() if not GEMM.why_not_tried(problem, points[index], self.gpu))
        return float(times[best] / times[self.point_set.index[config]])

    def compiled(self, problem):
        return self.binaries.values()

    def precompile(self, problem, config):
        self.binaries.setdefault(config.binary, config)
        self.calls.append(("expect", problem))

    def evaluate(self, problem, config, cutoff_us=None):
        self.calls.append(("try", problem))
        return self._outcome(problem, config)

    def rebenchmark(self, problem, configs):
        self.calls += [("rebenchmark", problem)] * len(configs)
        return [self._outcome(problem, config) for config in configs]

    def _outcome(self, problem, config):
        index = self.point_set.index.get(config)
        return Outcome(Status.OK, 1e6 if index is None else round(float(self.times(problem)[index]), 3))


def write_landscape(evaluator, problems):
    """Writes the times of 256 of each problem's 4,096 fastest points."""
    axes, random = list(evaluator.point_set.distributions), np.random.default_rng(0)
    with (home() / "landscape.csv").open("w", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["m", "n", "k", *axes, "us"])
        for problem in problems:
            times = evaluator.times(problem)
            for index in random.choice(times.argsort()[:4096], 256, replace=False):
                values = (getattr(evaluator.point_set.points[index], axis) for axis in axes)
                writer.writerow([*problem.shape, *values, f"{times[index]:.3f}"])


def main(copies):
    weights = [(n + 16 * copy, k) for copy in range(copies) for n, k in WEIGHTS]
    problems = list(dict.fromkeys(Problem.create(m, n, k) for n, k in weights for m in DEFAULT_M))
    evaluator = SimulatedEvaluator(Space.create(), problems[0].kind)
    started = time.process_time()
    results = list(run_search(problems, SearchOptions(Space.create()), evaluator))
    seconds = time.process_time() - started - evaluator.seconds
    shares = [evaluator.share(tuned.best.problem, tuned.best.config) for tuned in results]
    figures = {
        "shapes": len(problems),
        "points": len(evaluator.point_set.points),
        "cpu seconds": seconds,
        "peak MiB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
        "trials each": statistics.fmean(tuned.trials for tuned in results),
        "finalists each": sum(call == "rebenchmark" for call, _ in evaluator.calls) / len(problems),
        "binaries": len(evaluator.binaries),
        "mean share": statistics.geometric_mean(shares),
        "worst share": min(shares),
    }
    print(json.dumps({name: round(figure, 3) for name, figure in figures.items()}))
    write_landscape(evaluator, problems)


if __name__ == "__main__":
    main(int(sys.argv[1]))
