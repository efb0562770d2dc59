"""A search over several problems: checks what it is asked, finds the GPU, and shares the time among them."""

import math
import re
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial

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
from blocktune.tuner.agenda import Agenda, work_through
from blocktune.tuner.catalog import space_catalog
from blocktune.tuner.crew import Card, work_together
from blocktune.tuner.judge import Judge
from blocktune.tuner.measuring import MeasuringJudge
from blocktune.tuner.predicting import PredictingJudge
from blocktune.tuner.progress import Progress
from blocktune.tuner.race import Tuned, Tuning
from blocktune.tuner.serving import ServingKernel, serving_problems, tune_serving
from blocktune.tuner.study import Budget
from blocktune.tuner.tune import Tuner
from blocktune.tuner.winners import published_in_order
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


def judge_for(workshop: Workshop, gpu_name: str | None, space: Space, kind: Problem) -> Judge:
    """Measures on this machine's card, unless another is named or there is none."""
    with ThreadPoolExecutor(1) as waiter:
        finding = waiter.submit(workshop.on_gpu, "find_gpu")
        # The answer takes seconds, which is time enough to list the points for the likeliest one.
        likely = known_gpu(str(gpu_name)) or DEFAULT_GPU
        for listed in (space, untuned_space().with_weight_layout(WeightLayout())):
            buildable_points(listed, kind, likely)
        # A prepared weight's layout may be settled, and then only a part of the space is needed.
        if not kind.prepared and buildable_points(space, kind, likely).legal:
            space_catalog(space, kind, likely)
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
    problems: Sequence[Problem], options: Options, judges: Judge | Sequence[Card], progress: Progress | None = None
) -> Iterator[Tuned]:
    """Each model of GPU tunes every problem, and its cards share them. All are checked before the first is tuned.

    Results come in the order of the problems, and each is stored before it is yielded.
    """
    cards = judges if isinstance(judges, Sequence) else [Card("the card", judges)]
    models = Counter(card.judge.gpu for card in cards)
    for gpu in models:
        for problem in problems:
            require_tunable(problem, gpu)
        for dtype in {problem.dtype for problem in problems}:
            require_writable(gpu, dtype, Knobs if options.kernel else Config)
    reload()
    agendas = {gpu: Agenda(problems, count, options.seconds) for gpu, count in models.items()}
    tuners = {gpu: Tuner(problems, options.space, gpu, cards[0].judge.source) for gpu in models}
    positions = {problem: position for position, problem in enumerate(problems)}

    def start(judge: Judge, problem: Problem) -> Tuning:
        agenda = agendas[judge.gpu]
        budget = replace(options.budget, seconds=agenda.seconds_each)
        if options.tier:
            # A tier's points are all tried, unless the trials are limited too.
            share = tier_share(options.tier, len(problems), positions[problem])
            budget = replace(budget, trials=options.trials or MOST_POINTS, points=share)
        if options.kernel:
            tuned = tune_serving(problem, options.kernel, judge, budget, progress)
        else:
            budget = replace(budget, company=agenda.company)
            tuned = yield from tuners[judge.gpu].tuning(problem, judge, budget, progress)
        if progress:
            progress.finished()
        return tuned

    def work(judge: Judge) -> Generator[Tuned, None, None]:
        return work_through(agendas[judge.gpu], partial(start, judge))

    order = [(problem, gpu) for gpu in models for problem in problems]
    results = work_together(cards, work, len(order)) if cards[1:] or cards[0].successors else work(cards[0].judge)
    try:
        yield from published_in_order(results, order)
    finally:
        results.close()
        for agenda in agendas.values():
            agenda.close()


def require_tunable(problem: Problem, gpu: Gpu) -> None:
    if problem.is_empty:
        raise InputError(f"{problem} has nothing to multiply, expected sizes from 1 up.")
    if (needed := problem.bytes_to_check) > gpu.memory_gib * GIB:
        raise TooLargeError(
            f"{problem} is too large: tuning it needs {needed / GIB:,.0f} GiB, and {gpu.name} has {gpu.memory_gib} GiB."
        )
