"""A search over several problems, which share the cards and the time."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from functools import partial

from blocktune.configs.lookup import reload
from blocktune.configs.tables import require_writable
from blocktune.kernels.config import Config
from blocktune.kernels.errors import TooLargeError
from blocktune.kernels.gpus import GIB, Gpu
from blocktune.kernels.problem import Problem, require_work
from blocktune.spaces.knobs import Knobs
from blocktune.spaces.points import MOST_POINTS
from blocktune.spaces.tiers import tier_share
from blocktune.tuner.agenda import Agenda, work_through
from blocktune.tuner.crew import Card, work_together
from blocktune.tuner.devices import judge_for  # noqa: F401 (programs import it from here)
from blocktune.tuner.judge import Judge
from blocktune.tuner.options import Options, for_target, parse_seconds  # noqa: F401 (programs import them from here)
from blocktune.tuner.progress import Progress
from blocktune.tuner.race import Tuned, Tuning
from blocktune.tuner.serving import tune_serving
from blocktune.tuner.tune import Tuner
from blocktune.tuner.winners import published_in_order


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
    require_work(problem)
    if (needed := problem.bytes_to_check) > gpu.memory_gib * GIB:
        raise TooLargeError(
            f"{problem} is too large: tuning it needs {needed / GIB:,.0f} GiB, and {gpu.name} has {gpu.memory_gib} GiB."
        )
