"""Every trial, appended as it ends: one file of JSON lines for each GPU, dtype and shape."""

import json
import logging
import os
import re
from pathlib import Path

from blocktune.configs.home import folder_name, home, writing
from blocktune.configs.records import FORMAT_VERSION, Record, require_format
from blocktune.kernels.config import Config
from blocktune.kernels.errors import InputError, StoreError
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.problem import Problem

log = logging.getLogger("blocktune")


def trials_path(problem: Problem, gpu: Gpu, config_type: type[Config] = Config) -> Path:
    name = f"{problem.dtype}-{problem.m}x{problem.n}x{problem.k}.jsonl"
    return home(config_type) / "trials" / folder_name(gpu.name) / name


def append_trial(trial: Record) -> None:
    path = trials_path(trial.problem, trial.gpu, type(trial.config))
    line = json.dumps({"format": FORMAT_VERSION, **trial.as_dict()}).encode() + b"\n"
    with writing(path), path.open("a+b") as stream:
        size = stream.seek(0, os.SEEK_END)
        torn = size > 0 and os.pread(stream.fileno(), 1, size - 1) != b"\n"
        stream.write(b"\n" + line if torn else line)


def stored_trials(problem: Problem, gpu: Gpu, config_type: type[Config] = Config) -> list[Record]:
    """Oldest first."""
    path = trials_path(problem, gpu, config_type)
    trials = _read(path, config_type) if path.exists() else []
    return [trial for trial in trials if trial.problem == problem and trial.gpu.name == gpu.name]


def stored_shapes(dtype: str, gpu: Gpu) -> list[tuple[int, int, int]]:
    """By the files' names alone."""
    names = sorted(path.name for path in home().glob(f"trials/{folder_name(gpu.name)}/{dtype}-*.jsonl"))
    sizes = (re.fullmatch(r"\w+-(\d+)x(\d+)x(\d+)\.jsonl", name) for name in names)
    return [(int(size[1]), int(size[2]), int(size[3])) for size in sizes if size]


def every_trial() -> list[Record]:
    return [trial for path in sorted(home().glob("trials/*/*.jsonl")) for trial in _read(path, Config)]


def _read(path: Path, config_type: type[Config]) -> list[Record]:
    try:
        lines = path.read_bytes().splitlines()
    except OSError as error:
        raise StoreError(f"Cannot read {path}: {error.strerror}.") from error
    trials, damaged = [], []
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                trials.append(_trial(path, json.loads(line), config_type))
        except ValueError:
            damaged.append(number)
    if damaged:
        log.warning("Skipped line %s of %s: cut short or damaged.", ", ".join(map(str, damaged[:10])), path)
    return trials


def _trial(path: Path, stored: object, config_type: type[Config]) -> Record:
    if not isinstance(stored, dict) or "format" not in stored:
        raise InputError("it is no trial.")
    try:
        require_format(stored["format"])
    except InputError as error:
        raise StoreError(f"Cannot read {path}: {error}") from error
    return Record.of(stored, config_type)
