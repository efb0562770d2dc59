"""A search over several problems, which share the cards and the time."""

import time
from collections import Counter, deque
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from functools import partial

from blocktune.configs.lookup import reload
from blocktune.configs.table_file import publish, require_writable
from blocktune.kernels.errors import TooLargeError
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.problem import Problem, require_work
from blocktune.kernels.gpus import GIB, Gpu
from blocktune.kernels.vllm_gemm.config import VllmConfig
from blocktune.spaces.points import MAX_POINTS
from blocktune.spaces.tiers import tier_share
from blocktune.tuner.evaluators.base import Evaluator
from blocktune.tuner.evaluators.devices import evaluator_for  # noqa: F401 (programs import it from here)
from blocktune.tuner.evaluators.multi_gpu import Device, run_on_devices
from blocktune.tuner.finalists import SearchResult, Tuning
from blocktune.tuner.options import SearchOptions
from blocktune.tuner.problem_search import Tuner
from blocktune.tuner.scheduler import ProblemQueue, run_interleaved
from blocktune.tuner.serving import tune_serving
from blocktune.tuner.study import Progress


def run_search(
    problems: Sequence[Problem],
    options: SearchOptions,
    evaluators: Evaluator | Sequence[Device],
    progress: Progress | None = None,
) -> Iterator[SearchResult]:
    """Each model of GPU tunes every problem, and its cards share them. All are checked before the first is tuned.

    Results come in the order of the problems, and each is stored before it is yielded.
    """
    cards = evaluators if isinstance(evaluators, Sequence) else [Device("the card", evaluators)]
    models = Counter(card.evaluator.gpu for card in cards)
    for gpu in models:
        for problem in problems:
            require_tunable(problem, gpu)
        for dtype in {problem.dtype for problem in problems}:
            require_writable(gpu, dtype, VllmConfig if options.kernel else Config)
    reload()
    agendas = {gpu: ProblemQueue(problems, count, options.seconds) for gpu, count in models.items()}
    tuners = {gpu: Tuner(problems, options.space, gpu, cards[0].evaluator.source) for gpu in models}
    positions = {problem: position for position, problem in enumerate(problems)}

    def start(evaluator: Evaluator, problem: Problem) -> Tuning:
        queue = agendas[evaluator.gpu]
        budget = replace(options.budget, seconds=queue.seconds_each)
        if options.tier:
            # A tier's points are all tried, unless the trials are limited too.
            share = tier_share(options.tier, len(problems), positions[problem])
            budget = replace(budget, trials=options.trials or MAX_POINTS, points=share)
        if options.kernel:
            tuned = tune_serving(problem, options.kernel, evaluator, budget, progress)
        else:
            budget = replace(budget, concurrency=queue.concurrency)
            tuned = yield from tuners[evaluator.gpu].tuning(problem, evaluator, budget, progress)
        if progress:
            progress.finished()
        return tuned

    def work(evaluator: Evaluator) -> Generator[SearchResult, None, None]:
        return run_interleaved(agendas[evaluator.gpu], partial(start, evaluator))

    order = [(problem, gpu) for gpu in models for problem in problems]
    results = run_on_devices(cards, work, len(order)) if cards[1:] or cards[0].successors else work(cards[0].evaluator)
    try:
        yield from published_in_order(results, order)
    finally:
        results.close()
        for queue in agendas.values():
            queue.close()


def require_tunable(problem: Problem, gpu: Gpu) -> None:
    require_work(problem)
    if (needed := problem.bytes_to_check) > gpu.memory_gib * GIB:
        raise TooLargeError(
            f"{problem} is too large: tuning it needs {needed / GIB:,.0f} GiB, and {gpu.name} has {gpu.memory_gib} GiB."
        )


# A table is written whole, so it is written again only once the search has run this many times as long as that took.
WRITING_INTERVAL = 30


def published_in_order(results: Iterator[SearchResult], order: Sequence[tuple[Problem, Gpu]]) -> Iterator[SearchResult]:
    """Whatever ends the results, those that have come are published and yielded first."""
    unwritten: list[SearchResult] = []
    written: dict[tuple[Problem, Gpu], SearchResult] = {}
    awaited, due = deque(order), 0.0

    def write() -> float:
        started = time.monotonic()
        publish(*(tuned.entry for tuned in unwritten), replacing={t.replaces for t in unwritten if t.replaces})
        reload()
        written.update(((tuned.best.problem, tuned.best.gpu), tuned) for tuned in unwritten)
        unwritten.clear()
        return time.monotonic() + WRITING_INTERVAL * (time.monotonic() - started)

    ending: BaseException | None = None
    try:
        for tuned in results:
            unwritten.append(tuned)
            if time.monotonic() >= due:
                due = write()
            while awaited and awaited[0] in written:
                yield written.pop(awaited.popleft())
    except (Exception, KeyboardInterrupt) as error:
        ending = error
    finally:
        write()
    yield from (written[key] for key in awaited if key in written)
    if ending:
        raise ending
