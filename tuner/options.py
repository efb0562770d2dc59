"""What a search is asked for, beside its problems."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from blocktune.kernels.errors import InputError, require_choice
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.vllm_gemm.config import TARGET
from blocktune.spaces.space import Space
from blocktune.spaces.tiers import TIERS
from blocktune.tuner.serving import ServingKernel, serving_problems
from blocktune.tuner.study import Budget
from blocktune.tuner.workers.pool import WorkerPool

_SECONDS = {"": 1, "ms": 1e-3, "s": 1, "m": 60, "min": 60, "h": 3600}


@dataclass(frozen=True)
class SearchOptions:
    space: Space
    trials: int | None = None
    seconds: float = math.inf
    seed: int = 0
    tier: str | None = None
    kernel: ServingKernel | None = None  # to tune in place of ours
    sampler: str = "guided"
    budget: Budget = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "budget", Budget(self.trials, seed=self.seed, sampler=self.sampler))
        if self.tier is not None:
            require_choice("tier", self.tier, TIERS)


def parse_seconds(duration: str | float | None) -> float:
    if duration is None:
        return math.inf
    match = re.fullmatch(r"\s*(\d+\.?\d*|\.\d+)\s*([a-z]*)\s*", str(duration).lower())
    if not match or match[2] not in _SECONDS or float(match[1]) == 0:
        raise InputError(f"time is {duration!r}, expected a duration such as 60s, 5m or 1h.")
    return float(match[1]) * _SECONDS[match[2]]


def for_target(
    problems: Sequence[Problem], options: SearchOptions, workers: WorkerPool, gpu: Gpu
) -> tuple[list[Problem], SearchOptions]:
    """The same search, on the kernel of vLLM and SGLang."""
    if options.space.given:
        raise InputError(f"The target {TARGET} has a space of its own, expected no other beside it.")
    return serving_problems(problems, gpu), replace(options, kernel=ServingKernel.found_by(workers))
