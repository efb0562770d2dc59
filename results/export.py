"""Stored results as flat rows: a DataFrame, CSV or YAML."""

from collections.abc import Iterable
from typing import Any

import pandas as pd
import yaml

from blocktune.configs.records import FORMAT_VERSION, Record
from blocktune.configs.tables import read_table, table_paths
from blocktune.kernels.config import AXES, Config
from blocktune.kernels.errors import require_choice
from blocktune.kernels.problem import PROBLEM_FIELDS
from blocktune.spaces.knobs import Knobs
from blocktune.spaces.shapes import inert

RESULT_COLUMNS = ("status", "source", "us", "triton", "kernel", "detail")
COLUMNS = (*PROBLEM_FIELDS, "gpu", *AXES, *RESULT_COLUMNS)
EXPORT_FORMATS = ("csv", "yaml")


def flat_row(record: Record) -> dict[str, Any]:
    stored = record.as_dict()
    config = record.config.entry() if isinstance(record.config, Knobs) else stored["config"]
    return stored["problem"] | {"gpu": record.gpu.name} | config | {column: stored[column] for column in RESULT_COLUMNS}


def best_records(config_type: type[Config] = Config) -> list[Record]:
    return [record for path in table_paths("*", config_type) for record in read_table(path, config_type)]


def export_text(records: Iterable[Record], format: str) -> str:
    require_choice("format", format, EXPORT_FORMATS)
    rows = [flat_row(record) for record in records]
    if format == "csv":
        return _csv(rows)
    return yaml.dump({"format": FORMAT_VERSION, "results": rows}, Dumper=yaml.CSafeDumper, sort_keys=False)


def _csv(rows: Iterable[dict[str, Any]]) -> str:
    return pd.DataFrame([list(map(inert, row.values())) for row in rows], columns=COLUMNS).to_csv(index=False)
