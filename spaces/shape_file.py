"""Reads a list of shapes from CSV."""

import csv
from os import PathLike
from pathlib import Path

from blocktune.spaces.shapes import Workload, parse_shape


def read_shape_file(path: str | PathLike[str]) -> list[Workload]:
    rows = csv.DictReader(Path(path).read_text("utf-8-sig").lower().splitlines())
    return [Workload(row.get("layer", ""), parse_shape(",".join(row[size] for size in "mnk"))) for row in rows]
