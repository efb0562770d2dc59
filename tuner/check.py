"""A check-only sweep, for kernel authors: is every sampled config right? It stores nothing."""

from collections.abc import Iterator, Sequence

from blocktune.configs.records import Outcome
from blocktune.kernels.config import Config
from blocktune.kernels.problem import Problem
from blocktune.spaces.tiers import spread, tier_share
from blocktune.tuner.judge import Judge
from blocktune.tuner.options import Options
from blocktune.tuner.run import require_tunable
from blocktune.tuner.tune import required_points


def run_check(problems: Sequence[Problem], options: Options, judge: Judge) -> Iterator[tuple[Problem, Config, Outcome]]:
    """With neither a tier nor a number of trials, it takes the smallest tier."""
    for problem in problems:
        require_tunable(problem, judge.gpu)
    for position, problem in enumerate(problems):
        count = options.trials or tier_share(options.tier or "ci", len(problems), position)
        configs = spread(required_points(problem, options.space, judge.gpu), count, options.seed)
        for config in configs:
            judge.expect(problem, config)
        for config in configs:
            yield problem, config, judge.try_config(problem, config)
