"""The options of a search, and the interface through which it reports its progress."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.errors import InputError, require_choice
from blocktune.kernels.gpus import Gpu
from blocktune.spaces.space import Space
from blocktune.spaces.tiers import TIERS
from blocktune.tuner.samplers.base import LegalSampler
from blocktune.tuner.samplers.guided import GuidedSampler
from blocktune.tuner.samplers.local_search import LocalSearchSampler
from blocktune.tuner.samplers.simple import InOrderSampler, ParzenSampler, SobolSampler, UniformSampler

SAMPLERS: dict[str, type[LegalSampler]] = {
    "guided": GuidedSampler,
    "tpe": ParzenSampler,
    "qmc": SobolSampler,
    "random": UniformSampler,
    "grid": InOrderSampler,
    "local": LocalSearchSampler,
}
_SECONDS = {"": 1, "ms": 1e-3, "s": 1, "m": 60, "min": 60, "h": 3600}


@dataclass(frozen=True)
class SearchOptions:
    space: Space
    trials: int | None = None  # of each problem, stored ones included
    seconds: float = math.inf  # of the whole search
    seed: int = 0
    tier: str | None = None
    sampler: str | None = None  # by default the operation's own
    # With this many trials still under way, a round of as many more starts, so that no core waits for the slowest.
    overlap: int = 0
    # Gives configs from elsewhere, which are tried first and may win on any budget.
    starting_configs: Callable[[Any, Gpu], Sequence[BaseConfig]] = lambda problem, gpu: ()

    def __post_init__(self) -> None:
        if self.trials is not None and (type(self.trials) is not int or self.trials < 1):
            raise InputError(f"trials is {self.trials!r}, expected a whole number from 1 up.")
        if type(self.seed) is not int or self.seed < 0:
            raise InputError(f"seed is {self.seed!r}, expected a whole number from 0 up.")
        for name, choices in (("sampler", SAMPLERS), ("tier", TIERS)):
            if getattr(self, name) is not None:
                require_choice(name, getattr(self, name), choices)


class Progress(Protocol):
    """Receives a search's progress. With several GPUs, the calls come from their threads."""

    def tried(self, problem: BaseProblem, done: int, planned: int, best: float | None) -> None:
        """Reports the problem's finished trials, the most that it will have, and its best time so far."""

    def finished(self) -> None:
        """Reports that one more problem has its winner."""


def parse_seconds(duration: str | float | None) -> float:
    if duration is None:
        return math.inf
    match = re.fullmatch(r"\s*(\d+\.?\d*|\.\d+)\s*([a-z]*)\s*", str(duration).lower())
    if not match or match[2] not in _SECONDS or float(match[1]) == 0:
        raise InputError(f"time is {duration!r}, expected a duration such as 60s, 5m or 1h.")
    return float(match[1]) * _SECONDS[match[2]]
