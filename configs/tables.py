"""The entries of the user's tables, read once, and the cards that they name."""

import contextlib
import logging
import math
import os
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path

from blocktune.configs.paths import HOME_VARIABLE, folder_name, home
from blocktune.configs.records import Record
from blocktune.configs.table_file import read_table, table_paths
from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import DTYPES
from blocktune.kernels.gpus import DEFAULT_GPU, GPUS, Gpu, known_gpu, local_gpu

log = logging.getLogger("blocktune")


def stored_records(dtype: str) -> tuple[Record, ...]:
    return _records(dtype, os.environ.get(HOME_VARIABLE))


def forget_records() -> None:
    _records.cache_clear()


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


@cache
def _records(dtype: str, _home: str | None) -> tuple[Record, ...]:
    try:
        paths = table_paths(dtype)
    except OSError as error:  # As when a server runs as a user who may not enter the folder.
        log.warning("Cannot read the tables in %s: %s.", home(), error.strerror)
        return ()
    return tuple(record for path in paths for record in read_table(path))


log = logging.getLogger("blocktune")

SHIPPED = Path(str(files("blocktune.configs") / "shipped"))
SHIPPED_VARIABLE = "BLOCKTUNE_SHIPPED"


def shipped_path(gpu: Gpu, dtype: str) -> Path:
    return Path(os.environ.get(SHIPPED_VARIABLE) or SHIPPED).expanduser() / folder_name(gpu.name) / f"{dtype}.yaml"


def shipped_records(dtype: str, gpu: Gpu) -> tuple[Record, ...]:
    """Returns the entries of this GPU's table, or else those of the like GPU whose memory is closest in speed."""
    folder = _folder(os.environ.get(SHIPPED_VARIABLE))
    alike = sorted(filter(gpu.is_like, GPUS.values()), key=lambda other: _rate_ratio(gpu, other))
    paths = (folder / folder_name(other.name) / f"{dtype}.yaml" for other in (gpu, *alike))
    return next((_shipped_table(path) for path in paths if os.path.exists(path)), ())  # noqa: PTH110


def _rate_ratio(gpu: Gpu, other: Gpu) -> float:
    return abs(math.log(gpu.rates.memory_bytes / other.rates.memory_bytes))


@cache
def _folder(named: str | None) -> Path:
    """Only an empty folder switches the tables off, so that a mistyped name does not."""
    if not named:
        return SHIPPED
    folder = Path(named).expanduser()
    with contextlib.suppress(OSError):
        if not any(folder.iterdir()) or any(folder.glob("*/*.yaml")):
            return folder
    log.warning("%s is %s, which is no folder of tables, so the package's own are used.", SHIPPED_VARIABLE, folder)
    return SHIPPED


@cache
def _shipped_table(path: Path) -> tuple[Record, ...]:
    """`prepare` leaves a row-major FP8 weight as it is, unless the user has tuned it, so one entry serves both."""
    records = read_table(path)
    plain = (record for record in records if record.problem.b.free_groups and record.problem.layout[1] == "r")
    return (*records, *(replace(record, problem=replace(record.problem, prepared=True)) for record in plain))
