"""Finds the config for a problem: measured, else the nearest measured, else predicted. It never tunes."""

import logging
import math
import os
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from blocktune.configs.cost_model import CostModel
from blocktune.configs.home import HOME_VARIABLE, home
from blocktune.configs.records import MEASURED, NEAREST, PREDICTED, Record
from blocktune.configs.tables import read_table, table_paths
from blocktune.configs.untuned import untuned_config
from blocktune.kernels.config import Config, WeightLayout
from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import DTYPES
from blocktune.kernels.gpus import DEFAULT_GPU, GPUS, Gpu, known_gpu, local_gpu
from blocktune.kernels.problem import Problem
from blocktune.kernels.rules import why_illegal
from blocktune.kernels.versions import current_versions

# A neighbour is passed over if the cost model puts it this far behind its own choice, as with a config for decoding
# on a large m.
NEAREST_SLOWDOWN = 1.25
NEIGHBOURS = 16
log = logging.getLogger("blocktune")
_dependents: list[dict[Any, Any]] = []


@dataclass(frozen=True)
class Choice:
    config: Config
    source: str  # "measured", "nearest" or "predicted"
    origin: str  # "user" for the user's table, "model" where no table had an answer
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
    return choose(Problem.of(m, n, k, dtype, **settings), gpu_named(gpu))


def reload() -> None:
    """Reads the tables again, after another process has tuned."""
    _records.cache_clear()
    _choose.cache_clear()
    choose_by_arguments.cache_clear()
    for answers in _dependents:
        answers.clear()


def cleared_on_reload(answers: dict[Any, Any]) -> dict[Any, Any]:
    """For a cache of what follows from the tables."""
    _dependents.append(answers)
    return answers


def stored_records(dtype: str) -> tuple[Record, ...]:
    return _records(dtype, os.environ.get(HOME_VARIABLE))


def gpu_named(name: str | None) -> Gpu:
    """A card that we know or that has a table. With no name, this machine's card, or else the default."""
    if name is None:
        return local_gpu() or DEFAULT_GPU
    if gpu := known_gpu(str(name)):
        return gpu
    stored = (record.gpu for dtype in DTYPES for record in stored_records(dtype))
    wanted = str(name).strip().casefold()
    gpu = next((gpu for gpu in stored if gpu.name.casefold() == wanted), None) or local_gpu()
    if gpu is None or gpu.name.casefold() != wanted:
        raise InputError(f"gpu is {name!r}, expected one of {', '.join(GPUS)}, or the name of a card that has a table.")
    return gpu


def weight_records(problem: Problem, gpu: Gpu) -> list[Record]:
    """The entries for this weight, prepared, at any m: measured ones first. They share one layout."""
    same_weight = [
        record
        for record in stored_records(problem.dtype)
        if record.problem.prepared and record.problem.shape[1:] == problem.shape[1:] and _alike(record.gpu, gpu)
    ]
    return sorted(same_weight, key=lambda record: (record.source != MEASURED, record.gpu.name != gpu.name))


def settled_layout(problem: Problem, gpu: Gpu) -> WeightLayout:
    records = weight_records(problem, gpu) if problem.prepared else []
    usual = WeightLayout(fragments=problem.prepared and problem.b.element.bits == 4 and gpu.chip.wgmma)
    layout = records[0].config.weight_layout if records else usual
    return layout if problem.b.scale else layout._replace(b_preshuffle_quant=False)


@cache
def _records(dtype: str, _home: str | None) -> tuple[Record, ...]:
    try:
        paths = table_paths(dtype)
    except OSError as error:  # As when a server runs as a user who may not enter the folder.
        log.warning("Cannot read the tables in %s: %s.", home(), error.strerror)
        return ()
    return tuple(record for path in paths for record in read_table(path))


@lru_cache(maxsize=16384)
def _choose(problem: Problem, gpu: Gpu, layout: WeightLayout | None, _home: str | None) -> Choice:
    layout = layout or settled_layout(problem, gpu)
    records = [r for r in stored_records(problem.dtype) if r.problem.kind == problem.kind and _alike(r.gpu, gpu)]
    own = next((r for r in records if r.problem == problem and r.gpu.name == gpu.name), None)
    if own and own.config.weight_layout != layout:
        own = None
    if own and own.source == MEASURED:
        return _from_table(own, own.config, MEASURED, f"measured on {gpu.name}")

    untuned = untuned_config(problem, gpu, layout)
    measured = sorted((r for r in records if r.source == MEASURED), key=lambda r: _distance(r.problem, problem))
    for record in measured[:NEIGHBOURS]:
        config = record.config.with_weight_layout(layout)
        if why_illegal(problem, config, gpu):
            continue
        theirs, ours = CostModel([config, untuned], problem.kind, gpu).microseconds(problem)
        if record.problem == problem or theirs <= NEAREST_SLOWDOWN * ours:
            twin = "" if record.gpu.name == gpu.name else ", which has the same architecture and SM count"
            return _from_table(record, config, NEAREST, f"measured for {record.problem} on {record.gpu.name}{twin}")
    if own:
        return _from_table(own, own.config, PREDICTED, "compiled and ranked by the cost model, never timed")
    return Choice(untuned, PREDICTED, "model", False, "the cost model's choice")


def _from_table(record: Record, config: Config, source: str, reason: str) -> Choice:
    now = current_versions()
    if record.versions != now:
        then = record.versions
        reason += f"; stored with Triton {then.triton} and kernel {then.kernel}, now {now.triton} and {now.kernel}"
    return Choice(config, source, "user", record.versions != now, reason)


def _alike(stored: Gpu, gpu: Gpu) -> bool:
    return (stored.arch, stored.sms) == (gpu.arch, gpu.sms)


def _distance(stored: Problem, problem: Problem) -> float:
    sizes = zip((stored.batch, *stored.shape), (problem.batch, *problem.shape), strict=True)
    return sum(abs(math.log2(max(theirs, 1) / max(ours, 1))) for theirs, ours in sizes)
