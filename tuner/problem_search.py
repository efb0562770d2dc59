"""Tunes one problem after another on one model of GPU: the trials of each, and then its finalists."""

import threading
from collections.abc import Generator, Hashable, Sequence
from dataclasses import replace

from blocktune.configs.heuristic import untuned_config
from blocktune.configs.lookup import choose
from blocktune.configs.records import MEASURED
from blocktune.configs.table_file import table_name
from blocktune.configs.tables import shipped_records, stored_records, weight_records
from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.operation import MAX_POINTS
from blocktune.results.store.trials import TrialStore
from blocktune.spaces.space import Space
from blocktune.spaces.tiers import spread, tier_share
from blocktune.tuner.evaluators.base import Evaluator, Pause
from blocktune.tuner.finalists import SearchResult, find_winner
from blocktune.tuner.options import Progress, SearchOptions
from blocktune.tuner.samplers.candidates import Candidates, PointSet, point_set_of
from blocktune.tuner.samplers.transfer import TrialHistory
from blocktune.tuner.scheduler import ProblemQueue
from blocktune.tuner.study import ProblemStudy


class ProblemSearches:
    """What the problems of one run share on one model of GPU, whichever of its devices takes them."""

    def __init__(
        self, problems: Sequence[BaseProblem], options: SearchOptions, evaluator: Evaluator, devices: int
    ) -> None:
        self._options, self._gpu, self._lock = options, evaluator.gpu, threading.Lock()
        self.queue = ProblemQueue(problems, devices, options.seconds)
        self._history = TrialHistory(TrialStore(self._gpu, evaluator.source, options.space.op.versions()))
        self._positions = {problem: position for position, problem in enumerate(problems)}
        # The tables change during the run, so what they say of each problem is noted first.
        tables = {table_name(problem): stored_records(problem) for problem in problems}.values()
        self._stored = {r.problem: r for records in tables for r in records if r.gpu.name == self._gpu.name}
        self._served = {problem: choose(problem, self._gpu).config for problem in problems}
        self._deciding = {problem: self._layout_entry(problem, evaluator.source) for problem in problems}
        self._chosen: dict[Hashable, BaseConfig] = {}  # by weight, the config whose layout this run has pinned

    def tune(
        self, evaluator: Evaluator, progress: Progress | None, problem: BaseProblem
    ) -> Generator[Pause, None, SearchResult]:
        """Searches one problem, and pauses whenever it would have to wait for a compile or for the GPU."""
        gpu, space, served = self._gpu, self._options.space, self._served[problem]
        # A weight has one layout for every m, so only the first search of a weight may choose it.
        deciding = self._chosen.get(problem.weight) or self._deciding[problem]
        layout = problem.op.weight_layout(problem, gpu, deciding) if deciding else served.weight_layout
        study = self._study(problem, space.with_weight_layout(layout) if deciding else space, evaluator)
        untuned, starting = untuned_config(problem, gpu, layout), self._options.starting_configs(problem, gpu)
        served = served if served.weight_layout == layout else untuned
        # The untuned choice is the study's first trial if it is a point, and is then compiled for that.
        for config in (served, *starting, *[untuned] * (untuned not in study.candidates)):
            evaluator.precompile(problem, config)
        shipped = shipped_records(problem, gpu) if evaluator.source == MEASURED else ()
        yield from study.rounds([*(r.config for r in shipped if r.problem == problem), untuned, *starting], progress)
        result = yield from find_winner(study, untuned, served, self._stored.get(problem), starting)
        if problem.shares_layout:
            self._chosen.setdefault(problem.weight, deciding or result.entry.config)
        if progress:
            progress.finished()
        return result

    def close(self) -> None:
        self._history.store.close()
        self.queue.close()

    def _study(self, problem: BaseProblem, space: Space, evaluator: Evaluator) -> ProblemStudy:
        options, gpu, share = replace(self._options, seconds=self.queue.seconds_each), self._gpu, None
        if options.tier:  # A tier's points are all tried, unless the trials are limited too.
            share = tier_share(options.tier, len(self._positions), self._positions[problem])
            options = replace(options, trials=options.trials or MAX_POINTS)

        def allows(config: BaseConfig) -> bool:
            return not problem.op.why_not_tried(problem, config, gpu)

        with self._lock:  # Or each device would list the points for itself.
            if share or not any(map(allows, space.buildable(problem.kind, gpu).legal)):
                points = spread(space.required_points(problem, gpu), share, options.seed)
                candidates = Candidates(PointSet(points, problem.kind, gpu))
            else:
                candidates = Candidates(point_set_of(space, problem.kind, gpu), allows)
        return ProblemStudy(problem, candidates, evaluator, self._history, options, self.queue.concurrency)

    def _layout_entry(self, problem: BaseProblem, source: str) -> BaseConfig | None:
        """Returns the config of another m that has pinned the weight's layout. Measurements overrule a prediction."""
        others = [record for record in weight_records(problem, self._gpu) if record.problem != problem]
        return others[0].config if any(record.source in (MEASURED, source) for record in others) else None
