"""The entries of the user's tables and of the shipped ones, each read once, and the GPUs that they name."""

import contextlib
import logging
import math
import os
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from blocktune.configs.paths import HOME_VARIABLE, folder_name, home, stored_operations
from blocktune.configs.records import MEASURED, Record
from blocktune.configs.table_file import read_table, table_name, table_paths
from blocktune.kernels.base_types import BaseProblem
from blocktune.kernels.errors import InputError
from blocktune.kernels.gpus import DEFAULT_GPU, GPUS, Gpu, known_gpu, local_gpu
from blocktune.kernels.operation import Operation

log = logging.getLogger("blocktune")

SHIPPED = Path(str(files("blocktune.configs") / "shipped"))
SHIPPED_VARIABLE = "BLOCKTUNE_SHIPPED"

_added: dict[Record, None] = {}  # by libraries, in order


def stored_records(problem: BaseProblem) -> tuple[Record, ...]:
    """Returns the entries of the user's tables, for every GPU, that this problem's own would be among."""
    return _user_tables(problem.op, table_name(problem), os.environ.get(HOME_VARIABLE))


def forget_records() -> None:
    _user_tables.cache_clear()


def shipped_records(problem: BaseProblem, gpu: Gpu) -> tuple[Record, ...]:
    """Returns the entries that libraries have added, and then the package's own, for this GPU or a like one."""
    return (*_added_records(problem.op, table_name(problem), gpu), *_own_records(problem, gpu))


def add_records(records: Iterable[Record]) -> None:
    _added.update(dict.fromkeys(records))
    _added_records.cache_clear()


@cache
def _added_records(op: Operation, name: str, gpu: Gpu) -> list[Record]:
    """Parses them again, since the operation's own code was not at hand when they were read."""
    found = (r for r in _added if (r.problem.op.name, table_name(r.problem)) == (op.name, name) and r.gpu.is_like(gpu))
    records = [Record.from_dict(record.as_dict(), op) for record in by_authority(found, gpu)]
    return [record for record in records if not op.why_illegal(record.problem, record.config, gpu)]


def _own_records(problem: BaseProblem, gpu: Gpu) -> tuple[Record, ...]:
    """Returns the entries of this GPU's table, or else those of the like GPU whose memory is closest in speed."""
    folder = _shipped_folder(os.environ.get(SHIPPED_VARIABLE))
    alike = sorted(filter(gpu.is_like, GPUS.values()), key=lambda other: _rate_ratio(gpu, other))
    paths = (shipped_path(folder, problem, other) for other in (gpu, *alike))
    return next((_shipped_table(path, problem.op) for path in paths if os.path.exists(path)), ())  # noqa: PTH110


def shipped_path(folder: Path, problem: BaseProblem, gpu: Gpu) -> Path:
    return folder / problem.op.folder / folder_name(gpu.name) / f"{table_name(problem)}.yaml"


def gpu_named(name: str | None) -> Gpu:
    """Returns a GPU that we know or that has a table. With no name, it is this machine's, or else the default."""
    if name is None:
        return local_gpu() or DEFAULT_GPU
    if gpu := known_gpu(str(name)):
        return gpu
    wanted, where = str(name).strip().casefold(), os.environ.get(HOME_VARIABLE)
    stored = (record.gpu for op in stored_operations() for record in _user_tables(op, "*", where))
    gpu = next((gpu for gpu in stored if gpu.name.casefold() == wanted), None) or local_gpu()
    if gpu is None or gpu.name.casefold() != wanted:
        raise InputError(f"gpu is {name!r}, expected one of {', '.join(GPUS)}, or the name of a GPU that has a table.")
    return gpu


def pinned_layout(problem: BaseProblem, gpu: Gpu) -> Any:
    """Returns the layout that the problem's weight has for every m: that of its entries, or else the usual one."""
    records = weight_records(problem, gpu)
    return problem.op.weight_layout(problem, gpu, records[0].config if records else None)


def weight_records(problem: BaseProblem, gpu: Gpu) -> list[Record]:
    """Returns the user's entries that share a weight layout with this problem, the one that decides it first."""
    records = stored_records(problem) if problem.shares_layout else ()
    return by_authority((r for r in records if r.problem.weight == problem.weight and r.gpu.is_like(gpu)), gpu)


def by_authority(records: Iterable[Record], gpu: Gpu) -> list[Record]:
    return sorted(records, key=lambda record: (record.source != MEASURED, record.gpu.name != gpu.name))


@cache
def _user_tables(op: Operation, name: str, _home: str | None) -> tuple[Record, ...]:
    try:
        paths = table_paths(op, name)
    except OSError as error:  # As when a server runs as a user who may not enter the folder.
        log.warning("Cannot read the tables in %s: %s.", home(), error.strerror)
        return ()
    return tuple(record for path in paths for record in read_table(path, op))


@cache
def _shipped_table(path: Path, op: Operation) -> tuple[Record, ...]:
    records = read_table(path, op)
    return (*records, *(replace(record, problem=other) for record in records for other in record.problem.equivalents))


def _rate_ratio(gpu: Gpu, other: Gpu) -> float:
    return abs(math.log(gpu.rates.memory_bytes / other.rates.memory_bytes))


@cache
def _shipped_folder(named: str | None) -> Path:
    """Returns the folder of shipped tables. An empty one switches them off, and a mistyped name does not."""
    if not named:
        return SHIPPED
    folder = Path(named).expanduser()
    with contextlib.suppress(OSError):
        if not any(folder.iterdir()) or any(folder.glob("*/*.yaml")) or any(folder.glob("ops/*/*/*.yaml")):
            return folder
    log.warning("%s is %s, which is no folder of tables, so the package's own are used.", SHIPPED_VARIABLE, folder)
    return SHIPPED
