"""A check-only sweep, for kernel authors: is every sampled config right? It stores nothing."""

from collections.abc import Iterator, Sequence

from blocktune.configs.records import Outcome
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.problem import Problem
from blocktune.spaces.tiers import spread, tier_share
from blocktune.tuner.evaluators.base import Evaluator
from blocktune.tuner.options import SearchOptions
from blocktune.tuner.problem_search import required_points
from blocktune.tuner.search import require_tunable


def run_check(
    problems: Sequence[Problem], options: SearchOptions, evaluator: Evaluator
) -> Iterator[tuple[Problem, Config, Outcome]]:
    """With neither a tier nor a number of trials, it takes the smallest tier."""
    for problem in problems:
        require_tunable(problem, evaluator.gpu)
    for position, problem in enumerate(problems):
        count = options.trials or tier_share(options.tier or "ci", len(problems), position)
        configs = spread(required_points(problem, options.space, evaluator.gpu), count, options.seed)
        for config in configs:
            evaluator.expect(problem, config)
        for config in configs:
            yield problem, config, evaluator.evaluate(problem, config)
