"""The best config of each problem, in one YAML file for each GPU and dtype."""

import logging
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import yaml

from blocktune.configs.paths import digest, folder_name, home, replace_text, writing
from blocktune.configs.records import FORMAT_VERSION, MEASURED, Damaged, Record, Status, require_format, stored_gpu
from blocktune.kernels.errors import InputError, StoreError
from blocktune.kernels.gemm.config import DEFAULTS, Config
from blocktune.kernels.gemm.constraints import why_illegal
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.versions import current_versions
from blocktune.kernels.vllm_gemm.config import VllmConfig
from blocktune.spaces.yaml_file import load_table

log = logging.getLogger("blocktune")


def table_path(gpu: Gpu, dtype: str, config_type: type[Config] = Config) -> Path:
    return home(config_type) / "configs" / folder_name(gpu.name) / f"{dtype}.yaml"


def table_paths(dtype: str = "*", config_type: type[Config] = Config) -> list[Path]:
    return sorted(home(config_type).glob(f"configs/*/{dtype}.yaml"))


def read_table(path: Path, config_type: type[Config] = Config) -> list[Record]:
    """The sound entries. One warning names what is damaged, since a serving process must go on without it."""
    try:
        entries = audit_table(path, config_type)[1]
    except StoreError as error:
        log.warning("%s", error)
        return []
    return sound_entries(path, entries)


def sound_entries(path: Path, entries: Sequence[Record | Damaged]) -> list[Record]:
    if damaged := [entry for entry in entries if isinstance(entry, Damaged)]:
        others = f" So are {len(damaged) - 1} more." if damaged[1:] else ""
        log.warning("Entry %d of %s is skipped: %s%s", damaged[0].number, path, damaged[0].reason, others)
    return [entry for entry in entries if isinstance(entry, Record)]


def require_writable(gpu: Gpu, dtype: str, config_type: type[Config] = Config) -> None:
    """Fails before a search starts, where `publish` would fail after it."""
    path = table_path(gpu, dtype, config_type)
    with writing(path):
        if path.exists():
            _document(path)


def publish(*records: Record, replacing: Collection[Record] = ()) -> None:
    """Makes each record its problem's entry, unless the table holds a better one.

    A measurement is better than a prediction. Under the same versions a faster time is better too, unless that entry
    is among `replacing`: the caller has then timed it again beside the new one.
    """
    tables: dict[Path, dict[Problem, Record]] = {}
    for record in records:
        path = table_path(record.gpu, record.problem.dtype, type(record.config))
        tables.setdefault(path, {})[record.problem] = record
    for path, new in tables.items():
        first = next(iter(new.values()))
        with writing(path):
            document = _document(path) if path.exists() else _blank(first)
            entries = []
            # Damaged entries stay as they are, for their owner to mend.
            for stored, old in zip(document["entries"], _parsed(document, type(first.config)), strict=True):
                if isinstance(old, Damaged) or old.problem not in new:
                    entries.append(stored)
                elif _is_better(old, new[old.problem], old in replacing):
                    entries.append(stored)
                    del new[old.problem]
            if new:
                replace_text(path, _text(document | {"entries": [*entries, *map(_entry, new.values())]}))


def _is_better(old: Record, new: Record, timed_again: bool) -> bool:
    if old.source != new.source:
        return old.source == MEASURED
    return not timed_again and old.versions == new.versions and old.outcome.cost < new.outcome.cost


def withdraw(record: Record) -> None:
    """Removes an entry whose config has given a wrong answer."""
    path = table_path(record.gpu, record.problem.dtype, type(record.config))
    if path.exists():
        _drop(path, type(record.config), lambda entry: isinstance(entry, Record) and _same_choice(entry, record))
    with writing(mark := withdrawal_mark(record.problem, record.config, record.gpu)):
        mark.touch()


def _same_choice(first: Record, second: Record) -> bool:
    return (first.problem, first.config) == (second.problem, second.config)


def withdrawal_mark(problem: Problem, config: Config, gpu: Gpu) -> Path:
    """A file that keeps the same config of a shipped table from taking the entry's place, until an upgrade."""
    return home() / "withdrawn" / digest((problem.kind, config, gpu.arch, current_versions()))


def table_text(records: Sequence[Record]) -> str:
    """A new table, without the axes that are at their defaults."""
    entries = [_entry(record) for record in records]
    for entry in entries:
        entry["config"] = {axis: value for axis, value in entry["config"].items() if value != DEFAULTS[axis]}
    return _text(_blank(records[0]) | {"entries": entries})


def _blank(record: Record) -> dict[str, Any]:
    return {"format": FORMAT_VERSION, "gpu": asdict(record.gpu), "dtype": record.problem.dtype, "entries": []}


def _text(document: dict[str, Any]) -> str:
    return yaml.dump(document, Dumper=yaml.CSafeDumper, sort_keys=False, default_flow_style=None, width=110)


def _entry(record: Record) -> dict[str, Any]:
    m, n, k = record.problem.shape
    stored = record.as_dict() | {"problem": {"m": m, "n": n, "k": k, **record.problem.unusual_settings()}}
    return {name: value for name, value in stored.items() if name not in ("gpu", "status", "detail")}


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


def _parsed(document: dict[str, Any], config_type: type[Config]) -> Iterator[Record | Damaged]:
    for number, stored in enumerate(document["entries"], 1):
        try:
            if not isinstance(stored, dict) or not isinstance(stored.get("problem"), dict):
                raise InputError("it has no problem.")
            problem = stored["problem"] | {"dtype": document.get("dtype")}
            implied = {"problem": problem, "gpu": document["gpu"], "status": Status.OK.value, "detail": ""}
            record = Record.from_dict(stored | implied, config_type)
            if reason := _why_illegal(record):
                raise InputError(f"its config cannot run {record.problem}: {reason}.")
            yield record
        except InputError as error:
            yield Damaged.from_entry(number, stored, document.get("dtype"), error)


def _why_illegal(record: Record) -> str | None:
    config = record.config
    return config.why_illegal() if isinstance(config, VllmConfig) else why_illegal(record.problem, config, record.gpu)


def audit_table(path: Path, config_type: type[Config] = Config) -> tuple[Gpu, list[Record | Damaged]]:
    """The table's card and every entry. Unlike `read_table`, it raises if the table cannot be read."""
    document = _document(path)
    return stored_gpu(document["gpu"]), list(_parsed(document, config_type))


def drop_damaged(path: Path, problems: Iterable[Problem], config_type: type[Config] = Config) -> None:
    """Removes the damaged entries of problems that have been tuned again."""
    mended = set(problems)
    _drop(path, config_type, lambda entry: isinstance(entry, Damaged) and entry.problem in mended)


def _drop(path: Path, config_type: type[Config], unwanted: Callable[[Record | Damaged], bool]) -> None:
    with writing(path):
        document = _document(path)
        entries = zip(document["entries"], _parsed(document, config_type), strict=True)
        kept = [stored for stored, entry in entries if not unwanted(entry)]
        if len(kept) < len(document["entries"]):
            replace_text(path, _text(document | {"entries": kept}))
