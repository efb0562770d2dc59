"""Finds the config for a problem: the user's, else a shipped one, else the nearest, else predicted. It never tunes."""

import math
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from blocktune.configs.heuristic import untuned_config
from blocktune.configs.paths import HOME_VARIABLE
from blocktune.configs.prior import Predictor
from blocktune.configs.records import MEASURED, NEAREST, PREDICTED, Record
from blocktune.configs.table_file import withdrawal_mark
from blocktune.configs.tables import forget_records, pinned_layout, shipped_records, stored_records
from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.operation import Operation
from blocktune.kernels.runtime.compat import is_tested

# A neighbour is passed over if it is predicted to be this far behind the untuned choice, as with a config for
# decoding on a large m.
NEAREST_SLOWDOWN = 1.25
# Every problem has some shipped neighbour, so one of those must be ahead, unless its config carries over.
CARRIED_OVER_SLOWDOWN = 1.1
MAX_NEIGHBOURS = 16

USER, SHIPPED, MODEL = "user", "shipped", "model"

_reload_hooks: list[Callable[[], None]] = []


@dataclass(frozen=True)
class Choice:
    """A config, and where it comes from."""

    config: Any
    source: str  # "measured", "nearest" or "predicted"
    origin: str  # "user" or "shipped" for a table, "model" where no table had an answer
    stale: bool  # Triton or the kernel has changed since the entry was stored
    reason: str


def choose(problem: BaseProblem, gpu: Gpu, layout: Any = None) -> Choice:
    """Returns the config to serve. `layout` is the prepared weight's, by default the one that `prepare` gives."""
    return _choose(problem.op, problem, gpu, layout, os.environ.get(HOME_VARIABLE))


def reload() -> None:
    """Reads the tables again, after another process has tuned."""
    forget_records()
    _choose.cache_clear()
    _listed_sizes.cache_clear()
    for hook in _reload_hooks:
        hook()


def on_reload(clear: Callable[[], None]) -> None:
    """Registers a function that empties a cache of what follows from the tables."""
    _reload_hooks.append(clear)


@lru_cache(maxsize=65536)
def _choose(op: Operation, problem: BaseProblem, gpu: Gpu, layout: Any, home: str | None) -> Choice:
    """Takes the representative's choice where it can. That needs no prediction, and keeps the binaries few."""
    representative = problem.representative
    if representative != problem and _sizes(problem) not in _listed_sizes(op, problem.kind, gpu, home):
        choice = _choose(op, representative, gpu, layout, home)
        if not op.why_illegal(problem, choice.config, gpu):
            return _for_its_bucket(choice, representative)
    return _from_the_tables(op, problem, gpu, layout)


def _sizes(problem: BaseProblem) -> tuple[int, ...]:
    return tuple(problem.sizes.values())


@lru_cache(maxsize=256)
def _listed_sizes(op: Operation, kind: BaseProblem, gpu: Gpu, _home: str | None) -> set[tuple[int, ...]]:
    records, kinds = (*stored_records(kind), *shipped_records(kind, gpu)), (kind, kind.simpler)
    return {_sizes(record.problem) for record in records if record.problem.kind in kinds and record.gpu.is_like(gpu)}


@lru_cache(maxsize=4096)
def _for_its_bucket(choice: Choice, representative: BaseProblem) -> Choice:
    if choice.source != MEASURED:
        return choice
    return replace(
        choice, source=NEAREST, reason=choice.reason.replace("measured", f"measured for {representative}", 1)
    )


def _from_the_tables(op: Operation, problem: BaseProblem, gpu: Gpu, layout: Any) -> Choice:
    layout, kind = layout or pinned_layout(problem, gpu), problem.kind
    users, shipped = (
        [record for record in records if record.problem.kind == kind and record.gpu.is_like(gpu)]
        for records in (stored_records(problem), shipped_records(problem, gpu))
    )
    own = _entry_for(problem, gpu, layout, users)
    if own and own.source == MEASURED:
        return _choice(op, own, MEASURED, USER, f"measured on {gpu.name}")
    measured = _nearest([record for record in users if record.source == MEASURED], problem)
    # The user's prediction for this very problem comes before our measurements of other ones.
    shipped = [
        record
        for record in _nearest(shipped, problem)
        if (record.problem == problem or not own) and not os.path.exists(withdrawal_mark(problem, record.config, gpu))  # noqa: PTH110
    ]
    shipped_entry = _entry_for(problem, gpu, layout, shipped)
    on_a_like_gpu = any(record.problem == problem and record.gpu.name != gpu.name for record in measured)
    if shipped_entry and shipped_entry.source == MEASURED and not on_a_like_gpu:
        return _choice(op, shipped_entry, MEASURED, SHIPPED, f"shipped, as measured on {gpu.name}")
    # A measured simpler problem comes before this one's neighbours, since the sizes matter most.
    choice = _like(problem, problem.simpler, gpu, layout) if problem.simpler and not on_a_like_gpu else None
    if choice and (choice.source == MEASURED or not (measured or shipped or own)):
        return replace(choice, source=NEAREST, reason=f"that of {problem.simpler}: {choice.reason}")

    untuned = untuned_config(problem, gpu, layout)
    neighbours = [(record, USER) for record in measured] + [(r, SHIPPED) for r in shipped if r.source == MEASURED]
    if choice := _from_a_neighbour(problem, gpu, layout, neighbours, untuned):
        return choice
    if entry := own or shipped_entry:
        return _choice(op, entry, PREDICTED, USER if own else SHIPPED, "compiled and ranked without a GPU, never timed")
    return Choice(untuned, PREDICTED, MODEL, False, "the untuned choice")


def _like(problem: BaseProblem, simpler: BaseProblem, gpu: Gpu, layout: Any) -> Choice | None:
    """Returns the simpler problem's choice, if that was measured and is not predicted to fall behind here."""
    choice = choose(simpler, gpu, layout)
    if choice.source == PREDICTED or problem.op.why_illegal(problem, choice.config, gpu):
        return None
    if os.path.exists(withdrawal_mark(problem, choice.config, gpu)):  # noqa: PTH110
        return None
    configs = [choice.config, untuned_config(problem, gpu, layout)]
    here, there = (np.divide(*Predictor(configs, each.kind, gpu).microseconds(each)) for each in (problem, simpler))
    return choice if here <= CARRIED_OVER_SLOWDOWN * max(there, 1) else None


def _from_a_neighbour(
    problem: BaseProblem, gpu: Gpu, layout: Any, neighbours: Sequence[tuple[Record, str]], untuned: BaseConfig
) -> Choice | None:
    """Takes the nearest entry that suits the problem. Each comes with its origin."""
    legal = [
        (replace(record, config=config), origin)
        for record, origin in sorted(neighbours, key=lambda each: distance(each[0].problem, problem))
        if not problem.op.why_illegal(problem, config := record.config.with_weight_layout(layout), gpu)
    ]
    if not legal:
        return None
    predictor = Predictor([untuned, *(record.config for record, _ in legal)], problem.kind, gpu)
    untuned_us, *times = predictor.microseconds(problem)
    for (record, origin), us in zip(legal, times, strict=True):
        is_like = predictor.model.carries_over(record.config, record.problem, problem)
        allowed = NEAREST_SLOWDOWN if origin == USER else CARRIED_OVER_SLOWDOWN if is_like else 1
        if record.problem == problem or us <= allowed * untuned_us:
            like = "" if record.gpu.name == gpu.name else ", which has the same architecture and SM count"
            reason = f"{'shipped, as ' * (origin == SHIPPED)}measured for {record.problem} on {record.gpu.name}{like}"
            return _choice(problem.op, record, NEAREST, origin, reason)
    return None


def _entry_for(problem: BaseProblem, gpu: Gpu, layout: Any, records: Sequence[Record]) -> Record | None:
    entry = next((record for record in records if record.problem == problem and record.gpu.name == gpu.name), None)
    return entry if entry and entry.config.weight_layout == layout else None


def _choice(op: Operation, record: Record, source: str, origin: str, reason: str) -> Choice:
    then, now = record.versions, op.versions()
    # Users cannot renew the shipped tables, and need not while both Tritons are among the tested ones.
    carries_over = origin == SHIPPED and then.kernel == now.kernel and is_tested(then.triton) and is_tested(now.triton)
    stale = then != now and not carries_over
    if stale:
        reason += f"; stored with Triton {then.triton} and kernel {then.kernel}, now {now.triton} and {now.kernel}"
    return Choice(record.config, source, origin, stale, reason)


def _nearest(records: Iterable[Record], problem: BaseProblem) -> list[Record]:
    return sorted(records, key=lambda record: distance(record.problem, problem))[:MAX_NEIGHBOURS]


def distance(stored: BaseProblem, problem: BaseProblem) -> float:
    """Sums the octaves between the two problems' sizes."""
    theirs = stored.sizes
    return sum(abs(math.log2(max(theirs.get(name, 1), 1) / max(size, 1))) for name, size in problem.sizes.items())
