"""Stores each trial as soon as it ends, in one file of JSON lines for each GPU and shape."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from blocktune.configs.paths import closed_folders, folder_name, home, writing
from blocktune.configs.records import Outcome, Record, stored_operation
from blocktune.configs.redact import without_paths
from blocktune.configs.tables import stored_records
from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.operation import Operation, Versions
from blocktune.results.store.jsonl import append_line, content_of, fields_of, json_line, parsed_lines, surround


class Cancelled(Exception):
    """Raised for a trial that ends after its search has."""


class TrialStore:
    """Reads and appends the trials of one search, which has one GPU, one source and one pair of versions."""

    def __init__(self, gpu: Gpu, source: str, versions: Versions) -> None:
        self.gpu, self.source, self.versions, self._closed = gpu, source, versions, False

    def record(self, problem: BaseProblem, config: BaseConfig, outcome: Outcome) -> Record:
        return Record(problem, self.gpu, config, self.source, outcome, self.versions)

    def append(self, problem: BaseProblem, config: BaseConfig, outcome: Outcome) -> None:
        if self._closed:
            raise Cancelled
        append_trial(self.record(problem, config, outcome))

    def close(self) -> None:
        """Refuses further trials. Workers are killed when a search ends early, and no config may be blamed for that."""
        self._closed = True

    def outcomes(self, problem: BaseProblem) -> dict[BaseConfig, Outcome]:
        """Returns each config's latest outcome."""
        trials = stored_trials(problem, self.gpu)
        return {t.config: t.outcome for t in trials if (t.source, t.versions) == (self.source, self.versions)}

    def tuned_like(self, problem: BaseProblem) -> list[BaseProblem]:
        """Lists the problems of this kind that have a winner on this GPU."""
        kind = problem.kind
        return [r.problem for r in stored_records(problem) if r.gpu.name == self.gpu.name and r.problem.kind == kind]


def trials_path(problem: BaseProblem, gpu: Gpu) -> Path:
    return home(problem.op) / "trials" / folder_name(gpu.name) / f"{problem.file_stem}.jsonl"


def append_trial(trial: Record) -> None:
    append_line(trials_path(trial.problem, trial.gpu), json_line(trial.as_dict()))


def stored_trials(problem: BaseProblem, gpu: Gpu) -> list[Record]:
    """Returns the problem's trials, oldest first."""
    path = trials_path(problem, gpu)
    trials = read_trials(path, problem.op) if path.exists() else []
    return [trial for trial in trials if trial.problem == problem and trial.gpu.name == gpu.name]


def every_trial(op: Operation, unread: list[Path] | None = None) -> list[Record]:
    """Reads all of an operation's trials, and adds to `unread` the files and folders that have lost some."""
    if unread is not None:
        unread += closed_folders(home(op) / "trials")
    return [trial for path in sorted(home(op).glob("trials/*/*.jsonl")) for trial in read_trials(path, op, unread)]


def read_trials(path: Path, op: Operation, unread: list[Path] | None = None) -> list[Record]:
    return parsed_trials(content_of(path), path, op, unread)


def parsed_trials(content: bytes, path: Path, op: Operation | None, unread: list[Path] | None = None) -> list[Record]:
    """Parses a file of trials. With no `op`, each line names its own operation."""

    def parse(line: bytes) -> Record:
        stored = fields_of(line, path)
        return Record.from_dict(stored, op or stored_operation(stored.get("op"), stored.get("config")))

    return parsed_lines(content, path, parse, unread)


def latest_trials(trials: Iterable[Record]) -> list[Record]:
    """Keeps only the last trial of each `Record.subject`, at the position of the first."""
    return list({trial.subject: trial for trial in trials}.values())


def merge_trials(path: Path, trials: Sequence[Record]) -> int:
    """Adds those of another store's trials that this file lacks, and returns how many.

    A config's last line here stays the latest, unless the other store has that trial too and later ones after it.
    """
    with writing(path):
        content = path.read_bytes() if path.exists() else b""
        ours = _tags(parsed_trials(content, path, trials[0].problem.op))
        theirs = _tags(trials)
        known, places = set(ours), {tag: place for place, tag in enumerate(theirs)}
        latest = {tag.subject: places.get(tag, math.inf) for tag in ours}
        before: list[bytes] = []
        after: list[bytes] = []
        for place, (tag, trial) in enumerate(zip(theirs, trials, strict=True)):
            if tag not in known:
                (after if place > latest.get(tag.subject, -1) else before).append(json_line(trial.as_dict()))
        if before or after:
            surround(path, content, before, after)
    return len(before) + len(after)


class _Tag(NamedTuple):
    """Identifies a trial in any store that holds it."""

    subject: Hashable
    result: Hashable
    repeat: int


def _tags(trials: Iterable[Record]) -> list[_Tag]:
    tags: list[_Tag] = []
    repeats: Counter[Hashable] = Counter()
    for trial in trials:
        # Times are measured to the nanosecond, and a spreadsheet drops further digits. An export drops paths.
        outcome = trial.outcome
        key = trial.subject, (outcome.status, round(outcome.cost, 3), without_paths(outcome.detail))
        repeats[key] += 1
        tags.append(_Tag(*key, repeats[key]))
    return tags
