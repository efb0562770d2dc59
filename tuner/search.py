"""A search over several problems, which share the GPUs and the time."""

import itertools
import time
from collections import Counter, deque
from collections.abc import Generator, Iterator, Sequence
from functools import partial

from blocktune.configs.lookup import reload
from blocktune.configs.records import Outcome
from blocktune.configs.table_file import publish, require_writable, table_path
from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.gpus import Gpu
from blocktune.spaces.tiers import spread, tier_share
from blocktune.tuner.evaluators.base import Evaluator
from blocktune.tuner.evaluators.devices import evaluator_for  # noqa: F401 (programs import it from here)
from blocktune.tuner.evaluators.multi_gpu import Device, run_on_devices
from blocktune.tuner.finalists import SearchResult
from blocktune.tuner.options import Progress, SearchOptions
from blocktune.tuner.problem_search import ProblemSearches
from blocktune.tuner.scheduler import run_interleaved

# A table is written whole, so it is written again only once the search has run this many times as long as that took.
WRITING_INTERVAL = 30


def run_search(
    problems: Sequence[BaseProblem],
    options: SearchOptions,
    evaluators: Evaluator | Sequence[Device],
    progress: Progress | None = None,
) -> Iterator[SearchResult]:
    """Tunes every problem on each model of GPU, whose devices share them. All are checked before the first is tuned.

    Results come in the order of the problems, and each is stored before it is yielded.
    """
    devices = evaluators if isinstance(evaluators, Sequence) else [Device("the GPU", evaluators)]
    counts = Counter(device.evaluator.gpu for device in devices)
    for gpu, problem in itertools.product(counts, problems):
        problem.op.require_tunable(problem, gpu)
    for path in {table_path(problem, gpu) for gpu in counts for problem in problems}:
        require_writable(path)
    reload()
    models = {device.evaluator.gpu: device.evaluator for device in devices}
    searches = {gpu: ProblemSearches(problems, options, evaluator, counts[gpu]) for gpu, evaluator in models.items()}

    def work(evaluator: Evaluator) -> Generator[SearchResult, None, None]:
        search = searches[evaluator.gpu]
        return run_interleaved(search.queue, partial(search.tune, evaluator, progress))

    order = [(problem, gpu) for gpu in counts for problem in problems]
    needs_threads = devices[1:] or devices[0].successors
    results = run_on_devices(devices, work, len(order)) if needs_threads else work(devices[0].evaluator)
    try:
        yield from _published_in_order(results, order)
    finally:
        results.close()
        for search in searches.values():
            search.close()


def run_check(
    problems: Sequence[BaseProblem], options: SearchOptions, evaluator: Evaluator
) -> Iterator[tuple[BaseProblem, BaseConfig, Outcome]]:
    """Checks a spread of each problem's points, and stores nothing. By default it takes the smallest tier."""
    for problem in problems:
        problem.op.require_tunable(problem, evaluator.gpu)
    for position, problem in enumerate(problems):
        count = options.trials or tier_share(options.tier or "ci", len(problems), position)
        configs = spread(options.space.required_points(problem, evaluator.gpu), count, options.seed)
        for config in configs:
            evaluator.precompile(problem, config)
        for config in configs:
            yield problem, config, evaluator.evaluate(problem, config)


def _published_in_order(
    results: Iterator[SearchResult], order: Sequence[tuple[BaseProblem, Gpu]]
) -> Iterator[SearchResult]:
    """Stores the results and yields them in order. If an error ends them, those that have come go first."""
    unwritten: list[SearchResult] = []
    written: dict[tuple[BaseProblem, Gpu], SearchResult] = {}
    awaited, due = deque(order), 0.0

    def write() -> float:
        started = time.monotonic()
        publish(*(result.entry for result in unwritten), replacing={result.replaces for result in unwritten})
        reload()
        written.update(((result.best.problem, result.best.gpu), result) for result in unwritten)
        unwritten.clear()
        return time.monotonic() + WRITING_INTERVAL * (time.monotonic() - started)

    error_at_end: BaseException | None = None
    try:
        for result in results:
            unwritten.append(result)
            if time.monotonic() >= due:
                due = write()
            while awaited and awaited[0] in written:
                yield written.pop(awaited.popleft())
    except (Exception, KeyboardInterrupt) as error:
        error_at_end = error
    finally:
        write()
    yield from (written[key] for key in awaited if key in written)
    if error_at_end:
        raise error_at_end
