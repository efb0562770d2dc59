"""The measured tables that come with the package, for problems that the user has not tuned."""

import contextlib
import logging
import math
import os
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path

from blocktune.configs.home import folder_name
from blocktune.configs.records import Record
from blocktune.configs.tables import read_table
from blocktune.kernels.gpus import GPUS, Gpu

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
    return next((_records(path) for path in paths if os.path.exists(path)), ())  # noqa: PTH110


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
def _records(path: Path) -> tuple[Record, ...]:
    """`prepare` leaves a row-major FP8 weight as it is, unless the user has tuned it, so one entry serves both."""
    records = read_table(path)
    plain = (record for record in records if record.problem.b.free_groups and record.problem.layout[1] == "r")
    return (*records, *(replace(record, problem=replace(record.problem, prepared=True)) for record in plain))
