"""A search over several problems: checks what it is asked, finds the GPU, and shares the time among them."""

import math
import re
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from blocktune.configs.lookup import gpu_named, reload
from blocktune.configs.tables import require_writable
from blocktune.kernels.config import Config, WeightLayout
from blocktune.kernels.errors import InputError, TooLargeError, require_choice
from blocktune.kernels.gpus import DEFAULT_GPU, GIB, Gpu, known_gpu
from blocktune.kernels.problem import Problem
from blocktune.spaces.knobs import TARGET, Knobs
from blocktune.spaces.points import MOST_POINTS, buildable_points
from blocktune.spaces.space import Space, untuned_space
from blocktune.spaces.tiers import TIERS, tier_share
from blocktune.tuner.judge import Judge
from blocktune.tuner.measuring import MeasuringJudge
from blocktune.tuner.predicting import PredictingJudge
from blocktune.tuner.serving import ServingKernel, serving_problems, tune_serving
from blocktune.tuner.study import Budget
from blocktune.tuner.tune import Progress, Tuned, tune
from blocktune.tuner.workshop import Workshop

_SECONDS = {"": 1, "ms": 1e-3, "s": 1, "m": 60, "min": 60, "h": 3600}


@dataclass(frozen=True)
class Options:
    space: Space
    trials: int | None = None
    seconds: float = math.inf
    seed: int = 0
    tier: str | None = None
    kernel: ServingKernel | None = None  # to tune in place of ours

    def __post_init__(self) -> None:
        if self.trials is not None and (type(self.trials) is not int or self.trials < 1):
            raise InputError(f"trials is {self.trials!r}, expected a whole number from 1 up.")
        if type(self.seed) is not int or self.seed < 0:
            raise InputError(f"seed is {self.seed!r}, expected a whole number from 0 up.")
        if self.tier is not None:
            require_choice("tier", self.tier, TIERS)


def parse_seconds(duration: str | float | None) -> float:
    if duration is None:
        return math.inf
    match = re.fullmatch(r"\s*(\d+\.?\d*|\.\d+)\s*([a-z]*)\s*", str(duration).lower())
    if not match or match[2] not in _SECONDS or float(match[1]) == 0:
        raise InputError(f"time is {duration!r}, expected a duration such as 60s, 5m or 1h.")
    return float(match[1]) * _SECONDS[match[2]]


def judge_for(workshop: Workshop, gpu_name: str | None, space: Space, kind: Problem) -> Judge:
    """Measures on this machine's card, unless another is named or there is none."""
    with ThreadPoolExecutor(1) as waiter:
        finding = waiter.submit(workshop.on_gpu, "find_gpu")
        # The answer takes seconds, which is time enough to list the points for the likeliest one.
        likely = known_gpu(str(gpu_name)) or DEFAULT_GPU
        for listed in (space, untuned_space().with_weight_layout(WeightLayout())):
            buildable_points(listed, kind, likely)
        local: Gpu | None = finding.result()
    if gpu_name is None:
        return MeasuringJudge(workshop, local) if local else PredictingJudge(workshop, DEFAULT_GPU)
    gpu = gpu_named(gpu_name)
    return MeasuringJudge(workshop, local) if local and local.name == gpu.name else PredictingJudge(workshop, gpu)


def for_target(
    problems: Sequence[Problem], options: Options, workshop: Workshop, gpu: Gpu
) -> tuple[list[Problem], Options]:
    """The same search, on the kernel of vLLM and SGLang."""
    if options.space.given:
        raise InputError(f"The target {TARGET} has a space of its own, expected no other beside it.")
    return serving_problems(problems, gpu), replace(options, kernel=ServingKernel.found_by(workshop))


def run_search(
    problems: Sequence[Problem], options: Options, judge: Judge, progress: Progress | None = None
) -> Iterator[Tuned]:
    """All problems are checked before the first is tuned. Each result is stored before it is yielded."""
    end = time.monotonic() + options.seconds
    for problem in problems:
        require_tunable(problem, judge.gpu)
    for dtype in {problem.dtype for problem in problems}:
        require_writable(judge.gpu, dtype, Knobs if options.kernel else Config)
    reload()
    for done, problem in enumerate(problems):
        now = time.monotonic()
        budget = Budget(options.trials, now + (end - now) / (len(problems) - done), options.seed)
        if options.tier:
            # A tier's points are all tried, unless the trials are limited too.
            share = tier_share(options.tier, len(problems), done)
            budget = replace(budget, trials=options.trials or MOST_POINTS, points=share)
        if options.kernel:
            yield tune_serving(problem, options.kernel, judge, budget, progress)
        else:
            yield tune(problem, options.space, judge, budget, progress)


def require_tunable(problem: Problem, gpu: Gpu) -> None:
    if problem.is_empty:
        raise InputError(f"{problem} has nothing to multiply, expected sizes from 1 up.")
    # Beside the operands: both in fp32 and squared, and the reference, its tolerance and a difference from it.
    m, n, k = problem.shape
    needed = problem.bytes_moved + problem.batch * (8 * (m + n) * k + 13 * m * n)
    if needed > gpu.memory_gib * GIB:
        raise TooLargeError(
            f"{problem} is too large: tuning it needs {needed / GIB:,.0f} GiB, and {gpu.name} has {gpu.memory_gib} GiB."
        )
