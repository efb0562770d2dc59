"""Every trial, appended as it ends: one file of JSON lines for each GPU, dtype and shape."""

import json
import logging
import math
import os
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from blocktune.configs.home import folder_name, home, replace_bytes, writing
from blocktune.configs.records import FORMAT_VERSION, Record, require_format, stored_gpu, stored_problem
from blocktune.kernels.config import Config
from blocktune.kernels.errors import InputError, StoreError
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.problem import Problem

log = logging.getLogger("blocktune")
_AS_WRITTEN = re.compile(
    rb'{"format": %d, "problem": ({[^}]*}), "gpu": ({[^{}]*}), "config": ({[^}]*}), ("source": .*)' % FORMAT_VERSION
)


def trials_path(problem: Problem, gpu: Gpu, config_type: type[Config] = Config) -> Path:
    name = f"{problem.dtype}-{problem.m}x{problem.n}x{problem.k}.jsonl"
    return home(config_type) / "trials" / folder_name(gpu.name) / name


def append_trial(trial: Record) -> None:
    path = trials_path(trial.problem, trial.gpu, type(trial.config))
    with writing(path):
        with path.open("a+b") as stream:
            size = stream.seek(0, os.SEEK_END)
            torn = size > 0 and os.pread(stream.fileno(), 1, size - 1) != b"\n"
        try:
            with path.open("ab") as stream:
                stream.write(b"\n" * torn + _line(trial))
        except OSError:  # A full disk may have taken a part of the line.
            os.truncate(path, size)
            raise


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
                (after if place > standing.get(tag.subject, -1) else before).append(_line(trial))
        if before or after:
            torn = bool(content) and not content.endswith(b"\n")
            replace_bytes(path, b"".join([*before, content, b"\n" * torn, *after]))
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


def every_trial() -> list[Record]:
    return [trial for path in sorted(home().glob("trials/*/*.jsonl")) for trial in read_trials(path)]


def read_trials(path: Path, config_type: type[Config] = Config) -> list[Record]:
    try:
        return parsed_trials(path.read_bytes(), path, config_type)
    except OSError as error:
        raise StoreError(f"Cannot read {path}: {error.strerror}.") from error


def parsed_trials(content: bytes, path: Path, config_type: type[Config]) -> list[Record]:
    trials, damaged = [], []
    for number, line in enumerate(content.splitlines(), 1):
        try:
            if line.strip():
                trials.append(_trial(path, line, config_type))
        except (ValueError, KeyError, TypeError, RecursionError):
            damaged.append(number)
    if damaged:
        log.warning("Skipped line %s of %s: cut short or damaged.", ", ".join(map(str, damaged[:10])), path)
    return trials


def _trial(path: Path, line: bytes, config_type: type[Config]) -> Record:
    if parts := _AS_WRITTEN.fullmatch(line):
        problem, gpu = _checked(stored_problem, parts[1]), _checked(stored_gpu, parts[2])
        return Record.of_parts(problem, gpu, _checked(config_type.of, parts[3]), json.loads("{" + parts[4].decode()))
    stored = json.loads(line)
    if not isinstance(stored, dict) or "format" not in stored:
        raise InputError("it is no trial.")
    try:
        require_format(stored["format"])
    except InputError as error:
        raise StoreError(f"Cannot read {path}: {error}") from error
    return Record.of(stored, config_type)


@lru_cache(maxsize=2**16)
def _checked(check: Callable[[Any], Any], part: bytes) -> Any:
    """Most lines repeat another's parts. Their text is the key, which tells true from 1, and 128.0 from 128."""
    return check(json.loads(part))


def _line(trial: Record) -> bytes:
    return json.dumps({"format": FORMAT_VERSION, **trial.as_dict()}).encode() + b"\n"


def subject_of(record: Record) -> Hashable:
    """What was tried. Of the trials of one subject, the last stands."""
    return record.problem, record.gpu.name, record.config, record.source, record.versions


class _Tag(NamedTuple):
    """The same for a trial in any store that holds it."""

    subject: Hashable
    result: Hashable
    repeat: int


def _tags(trials: Iterable[Record]) -> list[_Tag]:
    tags: list[_Tag] = []
    repeats: Counter[Hashable] = Counter()
    for trial in trials:
        # To the nanosecond, as times are taken: a spreadsheet drops further digits.
        key = subject_of(trial), (trial.outcome.status, round(trial.outcome.cost, 3), trial.outcome.detail)
        repeats[key] += 1
        tags.append(_Tag(*key, repeats[key]))
    return tags
