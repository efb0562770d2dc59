"""The measured tables that come with the package, for problems that the user has not tuned."""

import os
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path

from blocktune.configs.home import folder_name
from blocktune.configs.records import Record
from blocktune.configs.tables import read_table
from blocktune.kernels.gpus import GPUS, Gpu

SHIPPED = Path(str(files("blocktune.configs") / "shipped"))
SHIPPED_VARIABLE = "BLOCKTUNE_SHIPPED"


def shipped_path(gpu: Gpu, dtype: str) -> Path:
    return Path(os.environ.get(SHIPPED_VARIABLE) or SHIPPED).expanduser() / folder_name(gpu.name) / f"{dtype}.yaml"


def shipped_records(dtype: str, gpu: Gpu) -> tuple[Record, ...]:
    """This card's, or else those of the first card that is like it. A folder that is closed to us has none."""
    paths = (shipped_path(card, dtype) for card in (gpu, *GPUS.values()) if card.is_like(gpu))
    return next((_records(path) for path in paths if os.path.exists(path)), ())  # noqa: PTH110


@cache
def _records(path: Path) -> tuple[Record, ...]:
    """`prepare` leaves a row-major FP8 weight as it is, unless the user has tuned it, so one entry serves both."""
    records = read_table(path)
    plain = (record for record in records if record.problem.b.free_groups and record.problem.layout[1] == "r")
    return (*records, *(replace(record, problem=replace(record.problem, prepared=True)) for record in plain))
