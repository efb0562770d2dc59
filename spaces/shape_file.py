"""Reads a list of shapes from CSV or YAML."""

from itertools import islice
from os import PathLike
from pathlib import Path

from blocktune.kernels.errors import InputError
from blocktune.spaces.shape_csv import csv_rows
from blocktune.spaces.shape_rows import workload_of
from blocktune.spaces.shape_yaml import yaml_rows
from blocktune.spaces.shapes import MOST_SHAPES, Workload
from blocktune.spaces.text_file import read_text

YAML_SUFFIXES = (".yaml", ".yml", ".json")


def read_shape_file(path: str | PathLike[str]) -> list[Workload]:
    """The file's shapes in its order. Of rows with the same shape and settings, the first stays."""
    text, source = read_text(Path(path), "shape file"), f"the shape file {Path(path)}"
    reader = yaml_rows if Path(path).suffix.lower() in YAML_SUFFIXES else csv_rows
    try:
        rows = list(islice(reader(text), MOST_SHAPES + 1))
    except InputError as error:
        raise InputError(f"In {source}, {error}") from error
    if not rows:
        raise InputError(f"In {source}, there are no shapes, expected m, n and k for at least one.")
    if len(rows) > MOST_SHAPES:
        raise InputError(f"In {source}, there are over {MOST_SHAPES:,} shapes, expected at most that many.")
    distinct: dict[object, Workload] = {}
    for line, cells in rows:
        workload = workload_of(cells, f"{source}, line {line}")
        distinct.setdefault((workload.shape, frozenset(workload.settings.items())), workload)
    return list(distinct.values())
