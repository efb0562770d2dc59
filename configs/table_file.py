"""Reads and writes tables: the best config of each problem, in one YAML file for each GPU and, for a GEMM, dtype."""

import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import yaml

from blocktune.configs.paths import closed_folders, folder_name, home, replace_text, writing
from blocktune.configs.records import (
    FORMAT_VERSION,
    MEASURED,
    Record,
    Status,
    op_field,
    require_format,
    stored_gpu,
    stored_operation,
)
from blocktune.kernels.base_types import BaseConfig, BaseProblem, digest
from blocktune.kernels.errors import InputError, StoreError
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.operation import Operation
from blocktune.spaces.yaml_file import load_table

log = logging.getLogger("blocktune")


@dataclass(frozen=True)
class Damaged:
    """An entry of a table that is malformed or illegal."""

    number: int
    problem: BaseProblem | None  # if that much can be read
    reason: str


def table_name(problem: BaseProblem) -> str:
    return "-".join(str(problem.as_dict()[name]) for name in problem.op.table_fields) or "best"


def table_path(problem: BaseProblem, gpu: Gpu) -> Path:
    return home(problem.op) / "configs" / folder_name(gpu.name) / f"{table_name(problem)}.yaml"


def table_paths(op: Operation, name: str = "*") -> list[Path]:
    return sorted(home(op).glob(f"configs/*/{name}.yaml"))


def audit_table(path: Path, op: Operation | None = None) -> tuple[Gpu, list[Record | Damaged]]:
    """Returns the table's GPU and every entry, or raises `StoreError`. With no `op`, the table says whose it is."""
    document = _document(path)
    configs = (entry.get("config") for entry in document["entries"] if isinstance(entry, dict))
    op = op or stored_operation(document.get("op"), next(configs, None))
    return stored_gpu(document["gpu"]), list(_parsed(document, op))


def read_table(path: Path, op: Operation, unread: list[Path] | None = None) -> list[Record]:
    """Returns the sound entries. Damage gets one warning, since a server must go on, and adds the path to `unread`."""
    try:
        entries = audit_table(path, op)[1]
    except StoreError as error:
        log.warning("%s", error)
        entries = None
    sound = sound_entries(path, entries or [])
    if unread is not None and sound != entries:
        unread.append(path)
    return sound


def sound_entries(path: Path, entries: Sequence[Record | Damaged]) -> list[Record]:
    if damaged := [entry for entry in entries if isinstance(entry, Damaged)]:
        others = f" So are {len(damaged) - 1} more." if damaged[1:] else ""
        log.warning("Entry %d of %s is skipped: %s%s", damaged[0].number, path, damaged[0].reason, others)
    return [entry for entry in entries if isinstance(entry, Record)]


def best_records(op: Operation, unread: list[Path] | None = None) -> list[Record]:
    """Reads all of an operation's tables in the home."""
    if unread is not None:
        unread += closed_folders(home(op) / "configs")
    return [record for path in table_paths(op) for record in read_table(path, op, unread)]


def require_writable(path: Path) -> None:
    """Fails before a search starts, where `publish` would fail after it."""
    with writing(path):
        if path.exists():
            _document(path)


def publish(*records: Record, replacing: Collection[Record | None] = ()) -> None:
    """Makes each record its problem's entry, unless the table holds a better one.

    A measurement is better than a prediction. Under the same versions a faster time is better too, unless that entry
    is among `replacing`: the caller has then timed it again beside the new one.
    """
    tables: dict[Path, dict[BaseProblem, Record]] = defaultdict(dict)
    for record in records:
        tables[table_path(record.problem, record.gpu)][record.problem] = record
    for path, new in tables.items():
        first = next(iter(new.values()))
        with writing(path):
            document = _document(path) if path.exists() else _blank(first)
            entries = []
            # Damaged entries stay as they are, for their owner to mend.
            for stored, old in zip(document["entries"], _parsed(document, first.problem.op), strict=True):
                if isinstance(old, Damaged) or old.problem not in new:
                    entries.append(stored)
                elif _is_better(old, new[old.problem], old in replacing):
                    entries.append(stored)
                    del new[old.problem]
            if new:
                replace_text(path, _text(document | {"entries": [*entries, *map(_entry, new.values())]}))


def withdraw(record: Record) -> None:
    """Removes an entry whose config has given a wrong answer."""

    def is_same(entry: Record | Damaged) -> bool:
        return isinstance(entry, Record) and (entry.problem, entry.config) == (record.problem, record.config)

    if (path := table_path(record.problem, record.gpu)).exists():
        drop_entries(path, record.problem.op, is_same)
    with writing(mark := withdrawal_mark(record.problem, record.config, record.gpu)):
        mark.touch()


def withdrawal_mark(problem: BaseProblem, config: BaseConfig, gpu: Gpu) -> Path:
    """Returns the file that keeps the same config of a shipped table from being served, until an upgrade."""
    # A config's text leaves out the axes at their defaults, so a new axis changes no name.
    return home() / "withdrawn" / digest((problem.kind, str(config), gpu.arch, problem.op.versions()))


def drop_entries(path: Path, op: Operation, unwanted: Callable[[Record | Damaged], bool]) -> None:
    with writing(path):
        document = _document(path)
        entries = zip(document["entries"], _parsed(document, op), strict=True)
        kept = [stored for stored, entry in entries if not unwanted(entry)]
        if len(kept) < len(document["entries"]):
            replace_text(path, _text(document | {"entries": kept}))


def table_text(records: Sequence[Record]) -> str:
    """Returns a new table, without the axes that are at their defaults."""
    entries, config_class = list(map(_entry, records)), type(records[0].config)
    for entry in entries:
        entry["config"] = {axis: v for axis, v in entry["config"].items() if v != getattr(config_class, axis, ...)}
    return _text(_blank(records[0]) | {"entries": entries})


def _is_better(old: Record, new: Record, timed_again: bool) -> bool:
    if old.source != new.source:
        return old.source == MEASURED
    return not timed_again and old.versions == new.versions and old.outcome.cost < new.outcome.cost


def _blank(record: Record) -> dict[str, Any]:
    op, fields = record.problem.op, record.problem.as_dict()
    shared = {name: fields[name] for name in op.table_fields}
    return {"format": FORMAT_VERSION, **op_field(op), "gpu": asdict(record.gpu), **shared, "entries": []}


def _text(document: dict[str, Any]) -> str:
    return yaml.dump(document, Dumper=yaml.CSafeDumper, sort_keys=False, default_flow_style=None, width=110)


def _entry(record: Record) -> dict[str, Any]:
    stored = record.as_dict() | {"problem": record.problem.as_entry()}
    return {name: value for name, value in stored.items() if name not in ("op", "gpu", "status", "detail")}


def _document(path: Path) -> dict[str, Any]:
    try:
        document = load_table(path.read_bytes())
        if not isinstance(document, dict):
            raise InputError("it is no table of configs.")
        require_format(document.get("format"))
        stored_gpu(document.get("gpu"))
        if not isinstance(document.get("entries"), list):
            raise InputError("it has no list of entries.")
    except (OSError, InputError) as error:
        raise StoreError(f"Cannot read the table {path}: {' '.join(str(error).split())}") from error
    return document


def _parsed(document: dict[str, Any], op: Operation) -> Iterator[Record | Damaged]:
    shared = {name: document.get(name) for name in op.table_fields}
    implied = {"op": document.get("op", op.name), "gpu": document["gpu"], "status": Status.OK.value, "detail": ""}
    for number, stored in enumerate(document["entries"], 1):
        try:
            if not isinstance(stored, dict) or not isinstance(stored.get("problem"), dict):
                raise InputError("it has no problem.")
            record = Record.from_dict(stored | implied | {"problem": stored["problem"] | shared}, op)
            if reason := op.why_illegal(record.problem, record.config, record.gpu):
                raise InputError(f"its config cannot run {record.problem}: {reason}.")
            yield record
        except InputError as error:
            problem = None
            with suppress(InputError, KeyError, TypeError):
                problem = op.parse_problem(stored["problem"] | shared)
            yield Damaged(number, problem, str(error))
