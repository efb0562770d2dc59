"""Every trial, appended as it ends: one file of JSON lines for each GPU, dtype and shape."""

import json
import math
import os
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from blocktune.configs.paths import folder_name, home, writing
from blocktune.configs.records import FORMAT_VERSION, Record, stored_gpu, stored_problem
from blocktune.configs.redact import without_paths
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.results.store.jsonl import append_line, content_of, fields_of, line_of, parsed_lines, surround

_AS_WRITTEN = re.compile(
    rb'{"format": %d, "problem": ({[^}]*}), "gpu": ({[^{}]*}), "config": ({[^}]*}), ("source": .*)' % FORMAT_VERSION
)


def trials_path(problem: Problem, gpu: Gpu, config_type: type[Config] = Config) -> Path:
    name = f"{problem.dtype}-{problem.m}x{problem.n}x{problem.k}.jsonl"
    return home(config_type) / "trials" / folder_name(gpu.name) / name


def append_trial(trial: Record) -> None:
    append_line(trials_path(trial.problem, trial.gpu, type(trial.config)), line_of(trial.as_dict()))


def merge_trials(path: Path, trials: Sequence[Record]) -> int:
    """Adds those of another store's trials that this file lacks, and returns how many.

    A config's last line here goes on standing, unless the other store has that trial too and later ones after it.
    """
    with writing(path):
        content = path.read_bytes() if path.exists() else b""
        ours = _tags(parsed_trials(content, path, type(trials[0].config)))
        theirs = _tags(trials)
        known, places = set(ours), {tag: place for place, tag in enumerate(theirs)}
        standing = {tag.subject: places.get(tag, math.inf) for tag in ours}
        before: list[bytes] = []
        after: list[bytes] = []
        for place, (tag, trial) in enumerate(zip(theirs, trials, strict=True)):
            if tag not in known:
                (after if place > standing.get(tag.subject, -1) else before).append(line_of(trial.as_dict()))
        if before or after:
            surround(path, content, before, after)
    return len(before) + len(after)


def stored_trials(problem: Problem, gpu: Gpu, config_type: type[Config] = Config) -> list[Record]:
    """Oldest first."""
    path = trials_path(problem, gpu, config_type)
    trials = read_trials(path, config_type) if path.exists() else []
    return [trial for trial in trials if trial.problem == problem and trial.gpu.name == gpu.name]


def stored_shapes(dtype: str, gpu: Gpu) -> list[tuple[int, int, int]]:
    """By the files' names alone."""
    names = sorted(path.name for path in home().glob(f"trials/{folder_name(gpu.name)}/{dtype}-*.jsonl"))
    sizes = (re.fullmatch(r"\w+-(\d+)x(\d+)x(\d+)\.jsonl", name) for name in names)
    return [(int(size[1]), int(size[2]), int(size[3])) for size in sizes if size]


def every_trial(unread: list[Path] | None = None) -> list[Record]:
    """Reads all trials, and adds to `unread` the files and folders that have lost some."""
    if unread is not None:
        unread += closed_folders(home() / "trials")
    paths = sorted(home().glob("trials/*/*.jsonl"))
    return [t for path in paths for t in parsed_lines(content_of(path), path, partial(_trial, path, Config), unread)]


def closed_folders(root: Path) -> list[Path]:
    """Lists the folders that we may not read, which a glob passes over without a word."""
    errors: list[OSError] = []
    list(os.walk(root, onerror=errors.append))
    return [Path(error.filename) for error in errors if isinstance(error, PermissionError)]


def read_trials(path: Path, config_type: type[Config] = Config) -> list[Record]:
    return parsed_trials(content_of(path), path, config_type)


def parsed_trials(content: bytes, path: Path, config_type: type[Config]) -> list[Record]:
    return parsed_lines(content, path, partial(_trial, path, config_type))


def _trial(path: Path, config_type: type[Config], line: bytes) -> Record:
    if parts := _AS_WRITTEN.fullmatch(line):
        problem, gpu = _checked(stored_problem, parts[1]), _checked(stored_gpu, parts[2])
        return Record.of_parts(
            problem, gpu, _checked(config_type.from_dict, parts[3]), json.loads("{" + parts[4].decode())
        )
    return Record.from_dict(fields_of(line, path), config_type)


@lru_cache(maxsize=2**16)
def _checked(check: Callable[[Any], Any], part: bytes) -> Any:
    """Most lines repeat another's parts. Their text is the key, which tells true from 1, and 128.0 from 128."""
    return check(json.loads(part))


def subject_of(record: Record) -> Hashable:
    """What was tried."""
    return record.problem, record.gpu.name, record.config, record.source, record.versions


def standing(trials: Iterable[Record]) -> list[Record]:
    """The last of each subject."""
    return list({subject_of(trial): trial for trial in trials}.values())


class _Tag(NamedTuple):
    """The same for a trial in any store that holds it."""

    subject: Hashable
    result: Hashable
    repeat: int


def _tags(trials: Iterable[Record]) -> list[_Tag]:
    tags: list[_Tag] = []
    repeats: Counter[Hashable] = Counter()
    for trial in trials:
        # To the nanosecond, as times are taken: a spreadsheet drops further digits. An export drops paths.
        key = (
            subject_of(trial),
            (trial.outcome.status, round(trial.outcome.cost, 3), without_paths(trial.outcome.detail)),
        )
        repeats[key] += 1
        tags.append(_Tag(*key, repeats[key]))
    return tags
