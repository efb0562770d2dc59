"""Tunes one problem on the kernel of vLLM and SGLang. The results are kept apart from those that `gemm` reads."""

import logging
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import cast

from blocktune.configs.lookup import nearest
from blocktune.configs.records import MEASURED, Record
from blocktune.configs.table_file import publish, read_table, table_path
from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import E4M3, E4M3_FNUZ
from blocktune.kernels.gemm.cost_model import CostModel
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.versions import Versions
from blocktune.kernels.vllm_gemm.config import DESIGN, KERNELS, TARGET, VllmConfig
from blocktune.kernels.vllm_gemm.space import (
    ENGINE_DEFAULT,
    knob_points,
    one_knob_away,
    tile_sweep,
    with_plainest_group,
)
from blocktune.results.engines.importer import imported_configs
from blocktune.spaces.tiers import spread
from blocktune.tuner.evaluators.base import Evaluator
from blocktune.tuner.finalists import SearchResult, find_winner
from blocktune.tuner.samplers.transfer import TrialHistory
from blocktune.tuner.study import Budget, ProblemStudy, Progress, report_on
from blocktune.tuner.workers.pool import WorkerPool

log = logging.getLogger("blocktune")
NEIGHBOURS, CLIMBED_TILES = 4, 2
# The cost model was fitted to another kernel, so it rules out only the tiles that it puts this far behind.
HOPELESS = 2.5
MAX_MATRIX = 2**31  # The kernel's offsets are 32-bit.


@dataclass(frozen=True)
class ServingKernel:
    name: str
    versions: Versions

    @classmethod
    def found_by(cls, workers: WorkerPool) -> "ServingKernel":
        name, versions, fault = workers.on_gpu("find_kernel")
        if fault:
            log.warning("vLLM is installed, but %s; tuning %s instead.", fault, KERNELS[DESIGN])
        return cls(name, versions)


def serving_problems(problems: Iterable[Problem], gpu: Gpu) -> list[Problem]:
    """As the engines run them on this card, which decides between the two kinds of FP8."""
    fnuz = E4M3_FNUZ.name in gpu.chip.fp8_elements
    if not fnuz and E4M3.name not in gpu.chip.fp8_elements:
        raise InputError(f"{gpu.name} has no FP8 tensor cores, which the target {TARGET} needs.")
    served = []
    for problem in problems:
        m, n, k = problem.shape
        served.append(Problem.create(m, n, k, "fp8", out_dtype=problem.out_dtype, fnuz=fnuz))
        for name, value in problem.as_dict().items():
            if value != (expected := getattr(served[-1], name)) and (name, value) != ("fnuz", False):
                raise InputError(f"{name} is {value!r} in {problem}, expected {expected!r} for the target {TARGET}.")
        if max(m * n, m * k, n * k) >= MAX_MATRIX:
            raise InputError(f"{problem} is too large for the target {TARGET}, expected matrices under 2³¹ elements.")
    return list(dict.fromkeys(served))


def tune_serving(
    problem: Problem, kernel: ServingKernel, evaluator: Evaluator, budget: Budget, progress: Progress | None = None
) -> SearchResult:
    """Tries the imported configs, the neighbours' winners and each likely tile, then climbs from the fastest."""
    gpu, measuring = evaluator.gpu, evaluator.source == MEASURED

    def here(knobs: VllmConfig) -> VllmConfig:
        return with_plainest_group(replace(knobs, kernel=kernel.name), problem.m)

    stored = _measured_winners(gpu)
    entry = next((record for record in stored if measuring and record.problem == problem), None)
    incumbent = entry and replace(entry, config=replace(cast(VllmConfig, entry.config), kernel=kernel.name))
    imported = [replace(knobs, kernel=kernel.name) for knobs in imported_configs(problem, gpu)]
    neighbours = list(map(here, _nearest_winners(problem, stored)))
    extras = dict.fromkeys(knobs.extra for knobs in [ENGINE_DEFAULT, *imported, *neighbours])
    space = [replace(point, kernel=kernel.name, extra=x) for point in knob_points(problem.m, gpu) for x in extras]
    untuned = here(ENGINE_DEFAULT)
    points = list(dict.fromkeys([*spread(space, budget.points, budget.seed), *imported]))
    study = ProblemStudy(
        problem, points, evaluator, budget, TrialHistory(gpu, evaluator.source, kernel.versions, VllmConfig)
    )
    report = partial(report_on, study, progress)
    report()
    for knobs in [untuned, *imported, *([incumbent.config] if incumbent else [])]:
        evaluator.expect(problem, knobs)
    climbing = measuring and budget.sampler == "guided"
    if climbing:
        tiles = [tile for tile in map(here, tile_sweep(problem.m)) if tile in study.sampler]
        study.try_these([untuned, *imported, *neighbours, *_likely(tiles, problem, gpu)], report)
        while study.try_these(map(here, _steps_from_the_fastest(study, extras)), report):
            pass
    # The sampler spends what is left of a stated number of trials, and does all the predicting.
    if budget.trials or not climbing or not study.passed():
        study.run(untuned, report)
    tuned = find_winner(study, untuned, incumbent, imported)
    # At once, since the next problem starts from its neighbours' winners.
    publish(tuned.entry, replacing=[entry] if entry else [])
    return tuned


def _measured_winners(gpu: Gpu) -> list[Record]:
    path = table_path(gpu, "fp8", VllmConfig)
    return [record for record in read_table(path, VllmConfig) if record.source == MEASURED] if path.exists() else []


def _nearest_winners(problem: Problem, stored: Sequence[Record]) -> list[VllmConfig]:
    others = (record for record in stored if record.problem != problem)
    return [cast(VllmConfig, record.config) for record in nearest(others, problem)[:NEIGHBOURS]]


def _likely(tiles: Sequence[VllmConfig], problem: Problem, gpu: Gpu) -> list[VllmConfig]:
    """The likeliest first, in case the budget ends among them."""
    if not tiles:
        return []
    times = CostModel(tiles, problem.kind, gpu).microseconds(problem)
    return [tiles[index] for index in times.argsort(kind="stable") if times[index] < HOPELESS * times.min()]


def _steps_from_the_fastest(study: ProblemStudy, extras: Collection[str]) -> list[VllmConfig]:
    fastest = cast(list[VllmConfig], study.fastest_of_each_tiling()[:CLIMBED_TILES])
    return [step for knobs in fastest for step in one_knob_away(knobs, extras)]
