"""Tunes problems on blocktune's own kernels: their trials and their race."""

import threading
from collections.abc import Iterable
from functools import partial

from blocktune.configs.heuristic import untuned_config
from blocktune.configs.lookup import choose, reload
from blocktune.configs.records import MEASURED
from blocktune.configs.table_file import publish
from blocktune.configs.tables import shipped_records, stored_records
from blocktune.configs.weight_layouts import layout_for, pinned_layout, weight_records
from blocktune.kernels.errors import ConfigError
from blocktune.kernels.gemm.config import Config, WeightLayout
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.versions import current_versions
from blocktune.spaces.points import buildable_points, legal_points, why_empty, why_not_tried
from blocktune.spaces.space import Space
from blocktune.spaces.tiers import spread
from blocktune.tuner.evaluators.base import Evaluator
from blocktune.tuner.finalists import SearchResult, Tuning, racing, without_pauses
from blocktune.tuner.samplers.candidates import Candidates, space_catalog
from blocktune.tuner.samplers.transfer import TrialHistory
from blocktune.tuner.study import Budget, ProblemStudy, Progress, report_on


class Tuner:
    """What the problems of one run share on one model of GPU."""

    def __init__(self, problems: Iterable[Problem], space: Space, gpu: Gpu, source: str) -> None:
        self._space, self._gpu = space, gpu
        self._experience = TrialHistory(gpu, source, current_versions())
        self._lock = threading.Lock()
        # The layout that each prepared problem's other values of m have settled, and the one that `gemm` has now.
        self._layouts = {problem: _layouts(problem, gpu, source) for problem in problems}
        self._settled: dict[object, WeightLayout] = {}
        stored = (record for dtype in {p.dtype for p in self._layouts} for record in stored_records(dtype))
        self._stored = {record.problem: record for record in stored if record.gpu.name == gpu.name}
        self._served = {problem: choose(problem, gpu).config for problem in self._layouts}

    def tuning(
        self, problem: Problem, evaluator: Evaluator, budget: Budget, progress: Progress | None = None
    ) -> Tuning:
        """A weight has one layout for every m, so only the first search of a weight may choose it."""
        fixed, current = self._layouts[problem]
        if settled := self._settled.get(problem.prepared and weight_of(problem)):
            fixed = current = layout_for(problem, settled)
        space = self._space.with_weight_layout(fixed) if fixed else self._space
        with self._lock:  # Or each GPU would build the catalog for itself.
            points = _points(problem, space, self._gpu, budget)
        study = ProblemStudy(problem, points, evaluator, budget, self._experience)
        untuned, stored = untuned_config(problem, self._gpu, current), self._stored.get(problem)
        served = self._served[problem] if self._served[problem].weight_layout == current else untuned
        for config in (served, *[untuned] * (untuned not in study.sampler)):
            evaluator.expect(problem, config)
        report = partial(report_on, study, progress)
        report()
        yield from study.rounds(untuned, report, _shipped_config(problem, evaluator))
        tuned = yield from racing(study, untuned, stored, served=served)
        if problem.prepared:
            self._settled.setdefault(weight_of(problem), fixed or tuned.entry.config.weight_layout)
        return tuned


def tune(
    problem: Problem, space: Space, evaluator: Evaluator, budget: Budget, progress: Progress | None = None
) -> SearchResult:
    """One problem by itself."""
    tuned = without_pauses(
        Tuner([problem], space, evaluator.gpu, evaluator.source).tuning(problem, evaluator, budget, progress)
    )
    publish(tuned.entry, replacing=[tuned.replaces] if tuned.replaces else [])
    reload()
    return tuned


def weight_of(problem: Problem) -> object:
    return problem.dtype, problem.n, problem.k, problem.prepared


def required_points(problem: Problem, space: Space, gpu: Gpu) -> tuple[Config, ...]:
    points = legal_points(space, problem, gpu)
    if not points.legal:
        raise ConfigError(why_empty(space, problem, gpu))
    return points.legal


def _points(problem: Problem, space: Space, gpu: Gpu, budget: Budget) -> list[Config] | Candidates:
    def allows(config: Config) -> bool:
        return not why_not_tried(problem, config, gpu)

    if budget.points or not any(map(allows, buildable_points(space, problem.kind, gpu).legal)):
        return spread(required_points(problem, space, gpu), budget.points, budget.seed)
    return Candidates(space_catalog(space, problem.kind, gpu), allows)


def _shipped_config(problem: Problem, evaluator: Evaluator) -> Config | None:
    """The winner will stand before the shipped entry, so even a short search should not end behind it."""
    records = shipped_records(problem.dtype, evaluator.gpu) if evaluator.source == MEASURED else ()
    return next((record.config for record in records if record.problem == problem), None)


def _layouts(problem: Problem, gpu: Gpu, source: str) -> tuple[WeightLayout | None, WeightLayout]:
    others = (
        [record for record in weight_records(problem, gpu) if record.problem != problem] if problem.prepared else []
    )
    fixed = others[0].config.weight_layout if any(record.source in (MEASURED, source) for record in others) else None
    return fixed, pinned_layout(problem, gpu)
