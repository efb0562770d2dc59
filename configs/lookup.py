"""Finds the config for a problem: the user's, else a shipped one, else the nearest, else predicted. It never tunes."""

import math
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from blocktune.configs.heuristic import untuned_config
from blocktune.configs.paths import HOME_VARIABLE
from blocktune.configs.prior import Predictor
from blocktune.configs.records import MEASURED, NEAREST, PREDICTED, Record
from blocktune.configs.table_file import withdrawal_mark
from blocktune.configs.tables import forget_records, gpu_named, shipped_records, stored_records
from blocktune.configs.weight_layouts import layout_for, pinned_layout, settling_first, usual_layout, weight_records  # noqa: F401 (programs import them from here)
from blocktune.kernels.formats import ceil_div
from blocktune.kernels.gemm.config import Config, WeightLayout
from blocktune.kernels.gemm.constraints import why_illegal
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.versions import current_versions

# A neighbour is passed over if it is predicted to be this far behind the untuned choice, as with a config for
# decoding on a large m.
NEAREST_SLOWDOWN = 1.25
# Every problem has some shipped neighbour, so one of those must be ahead, unless it has the very same tiles.
SAME_TILES_SLOWDOWN = 1.1
NEIGHBOURS = 16
USER, SHIPPED, MODEL = "user", "shipped", "model"
_dependents: list[dict[Any, Any]] = []


@dataclass(frozen=True)
class Choice:
    config: Config
    source: str  # "measured", "nearest" or "predicted"
    origin: str  # "user" or "shipped" for a table, "model" where no table had an answer
    stale: bool  # Triton or the kernel has changed since the entry was stored
    reason: str


def choose(problem: Problem, gpu: Gpu, layout: WeightLayout | None = None) -> Choice:
    """`layout` is that of the prepared weight in hand. Without one, it is the layout that `prepare` would give."""
    return _choose(problem, gpu, layout, os.environ.get(HOME_VARIABLE))


@lru_cache(maxsize=16384, typed=True)
def choose_by_arguments(
    m: int, n: int, k: int, dtype: str, gpu: str | None, _home: object, /, **settings: Any
) -> Choice:
    """Keyed by the arguments as they come, since checking them takes far longer than finding the answer again."""
    return choose(Problem.create(m, n, k, dtype, **settings), gpu_named(gpu))


def reload() -> None:
    """Reads the tables again, after another process has tuned."""
    forget_records()
    _choose.cache_clear()
    choose_by_arguments.cache_clear()
    for answers in _dependents:
        answers.clear()


def cleared_on_reload(answers: dict[Any, Any]) -> dict[Any, Any]:
    """For a cache of what follows from the tables."""
    _dependents.append(answers)
    return answers


@lru_cache(maxsize=16384)
def _choose(problem: Problem, gpu: Gpu, layout: WeightLayout | None, _home: str | None) -> Choice:
    layout = layout or pinned_layout(problem, gpu)
    users, shipped = (
        [record for record in records if record.problem.kind == problem.kind and record.gpu.is_like(gpu)]
        for records in (stored_records(problem.dtype), shipped_records(problem.dtype, gpu))
    )
    own = _entry_for(problem, gpu, layout, users)
    if own and own.source == MEASURED:
        return _from_table(own, own.config, MEASURED, USER, f"measured on {gpu.name}")
    measured = nearest([record for record in users if record.source == MEASURED], problem)
    # The user's prediction for this very problem stands before our measurements of other ones.
    shipped = [
        record
        for record in nearest(shipped, problem)
        if (record.problem == problem or not own) and not os.path.exists(withdrawal_mark(problem, record.config, gpu))  # noqa: PTH110
    ]
    shipped_entry = _entry_for(problem, gpu, layout, shipped)
    shipped = [record for record in shipped if record.source == MEASURED]
    on_a_twin_card = any(record.problem == problem and record.gpu.name != gpu.name for record in measured)
    if shipped_entry and shipped_entry.source == MEASURED and not on_a_twin_card:
        return _from_table(
            shipped_entry, shipped_entry.config, MEASURED, SHIPPED, f"shipped, as measured on {gpu.name}"
        )

    untuned = untuned_config(problem, gpu, layout)
    neighbours = [(record, USER) for record in measured] + [(record, SHIPPED) for record in shipped]
    if choice := _from_a_neighbour(problem, gpu, layout, neighbours, untuned):
        return choice
    if entry := own or shipped_entry:
        reason = "compiled and ranked by the cost model, never timed"
        return _from_table(entry, entry.config, PREDICTED, USER if own else SHIPPED, reason)
    return Choice(untuned, PREDICTED, MODEL, False, "the cost model's choice")


def _from_a_neighbour(
    problem: Problem, gpu: Gpu, layout: WeightLayout, neighbours: Sequence[tuple[Record, str]], untuned: Config
) -> Choice | None:
    """The nearest that suits the problem. Each comes with its origin."""
    legal = [
        (record, origin, config)
        for record, origin in sorted(neighbours, key=lambda each: _distance(each[0].problem, problem))
        if not why_illegal(problem, config := record.config.with_weight_layout(layout), gpu)
    ]
    if not legal:
        return None
    ours, *times = Predictor([untuned, *(config for *_, config in legal)], problem.kind, gpu).microseconds(problem)
    for (record, origin, config), theirs in zip(legal, times, strict=True):
        if record.problem == problem or theirs <= _slowdown_allowed(record, origin, problem) * ours:
            twin = "" if record.gpu.name == gpu.name else ", which has the same architecture and SM count"
            reason = f"{'shipped, as ' * (origin == SHIPPED)}measured for {record.problem} on {record.gpu.name}{twin}"
            return _from_table(record, config, NEAREST, origin, reason)
    return None


def _entry_for(problem: Problem, gpu: Gpu, layout: WeightLayout, records: Sequence[Record]) -> Record | None:
    entry = next((record for record in records if record.problem == problem and record.gpu.name == gpu.name), None)
    return entry if entry and entry.config.weight_layout == layout else None


def nearest(records: Iterable[Record], problem: Problem) -> list[Record]:
    return sorted(records, key=lambda record: _distance(record.problem, problem))[:NEIGHBOURS]


def _slowdown_allowed(neighbour: Record, origin: str, problem: Problem) -> float:
    if origin == USER:
        return NEAREST_SLOWDOWN
    theirs, ours = (
        (ceil_div(m, neighbour.config.tile_m), n, k) for m, n, k in (neighbour.problem.shape, problem.shape)
    )
    return SAME_TILES_SLOWDOWN if theirs == ours else 1


def _from_table(record: Record, config: Config, source: str, origin: str, reason: str) -> Choice:
    then, now = record.versions, current_versions()
    # Users cannot renew the shipped tables, and need not while both Tritons are among the tested ones.
    carries_over = origin == SHIPPED and then.kernel == now.kernel and then.triton_is_tested and now.triton_is_tested
    stale = then != now and not carries_over
    if stale:
        reason += f"; stored with Triton {then.triton} and kernel {then.kernel}, now {now.triton} and {now.kernel}"
    return Choice(config, source, origin, stale, reason)


def _distance(stored: Problem, problem: Problem) -> float:
    sizes = zip((stored.batch, *stored.shape), (problem.batch, *problem.shape), strict=True)
    return sum(abs(math.log2(max(theirs, 1) / max(ours, 1))) for theirs, ours in sizes)
