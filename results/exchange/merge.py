"""Adds other machines' results to this one's, and decides between two winners of one problem."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from blocktune.configs.lookup import reload
from blocktune.configs.records import MEASURED, Record, Status
from blocktune.configs.table_file import audit_table, publish, table_path
from blocktune.configs.tables import by_authority
from blocktune.kernels.errors import InputError
from blocktune.kernels.gpus import Gpu
from blocktune.results.store.trials import (
    append_trial,
    latest_trials,
    merge_trials,
    read_trials,
    stored_trials,
    trials_path,
)


class ImportBatch(NamedTuple):
    """What one export or store holds."""

    trials: Sequence[Record]
    winners: Sequence[Record]


class Loss(NamedTuple):
    """A winner that is not in the table now, though it was, or was imported. It is kept as a trial."""

    loser: Record
    was_ours: bool
    reason: str


@dataclass
class Merged:
    trials: int = 0
    winners: list[Record] = field(default_factory=list)
    losses: list[Loss] = field(default_factory=list)


def merge(imported: Sequence[ImportBatch]) -> Merged:
    """Nothing is written unless every file that is to change can be read."""
    files = [file for batch in imported for file in _by_file(batch.trials).items()]
    winners = [winner for batch in imported for winner in batch.winners]
    for path, (first, *_) in (dict(files) | _by_file(winners)).items():
        if path.exists():
            read_trials(path, first.problem.op)
    _Tables(winners)

    merged = Merged(trials=sum(merge_trials(path, trials) for path, trials in files))
    # Read again, since a search may have added to them meanwhile.
    tables = _Tables(winners)
    for batch in imported:
        tables.take(batch, merged)
    merged.winners = list(tables.taken.values())
    publish(*merged.winners)
    reload()
    return merged


def _by_file(records: Iterable[Record]) -> dict[Path, list[Record]]:
    files: dict[Path, list[Record]] = defaultdict(list)
    path_of = cache(trials_path)
    for record in records:
        files[path_of(record.problem, record.gpu)].append(record)
    return files


class _Tables:
    """This machine's entries, and those that are to join them."""

    def __init__(self, winners: Iterable[Record]) -> None:
        self.taken: dict[object, Record] = {}
        self._entries: dict[object, Record] = {}
        self._weights: dict[object, dict[object, Record]] = defaultdict(dict)
        gpus: dict[Path, Gpu] = {}
        for winner in winners:
            gpu, path = winner.gpu, table_path(winner.problem, winner.gpu)
            if path not in gpus:
                gpus[path], entries = audit_table(path, winner.problem.op) if path.exists() else (gpu, [])
                for entry in entries:
                    if isinstance(entry, Record):
                        self._hold(entry)
            # A table names its card once, so another's entries would pass for that card's.
            if _described(gpus[path]) != _described(gpu):
                raise InputError(
                    f"The table {path} is for {_described(gpus[path])}, and results of {_described(gpu)} "
                    "would go there too, expected one card; rename the other in the file to import."
                )

    def take(self, batch: ImportBatch, merged: Merged) -> None:
        weights = set(self._weights)
        # Measured ones first, since they settle a prepared weight's layout.
        for theirs in sorted(batch.winners, key=_measured, reverse=True):
            held = self._entries.get(_key(theirs))
            if held and _result(held) == _result(theirs):
                continue
            refusal = (
                (_weight(theirs) in weights and self._why_other_layout(theirs))
                or _why_wrong(theirs)
                or (held and _why_ahead(held, theirs))
            )
            if refusal:
                loss = Loss(theirs, False, refusal)
            else:
                self._hold(theirs)
                was_ours = _key(theirs) not in self.taken
                self.taken[_key(theirs)] = theirs
                if not held:
                    continue
                loss = Loss(held, was_ours, _why_ahead(theirs, held) or "")
            _keep_as_trial(loss.loser)
            merged.losses.append(loss)

    def _hold(self, record: Record) -> None:
        self._entries[_key(record)] = record
        if record.problem.shares_layout:
            self._weights[_weight(record)][_key(record)] = record

    def _why_other_layout(self, theirs: Record) -> str | None:
        """A prepared weight has one layout for every m, and its owner may have saved it in that layout."""
        deciding = by_authority(self._weights[_weight(theirs)].values(), theirs.gpu)[0]
        layout = theirs.problem.op.weight_layout(theirs.problem, theirs.gpu, deciding.config)
        if theirs.config.weight_layout != layout and _measured(deciding) >= _measured(theirs):
            return "its weight is prepared in another layout here"
        return None


def _why_ahead(first: Record, second: Record) -> str | None:
    """Why `first` deserves the entry, which it does in a tie."""
    if first.source != second.source:
        return "the other is measured" if _measured(first) else None
    if first.versions == second.versions:
        ours, theirs = round(first.outcome.cost, 3), round(second.outcome.cost, 3)
        return f"the other takes {ours:g} µs" if ours <= theirs else None
    if first.versions == first.problem.op.versions():
        return "the other has this machine's Triton and kernels"
    return None if second.versions == first.problem.op.versions() else "times under other versions do not compare"


def _why_wrong(winner: Record) -> str | None:
    """An old export must not bring back an entry that was withdrawn."""
    trials = latest_trials(stored_trials(winner.problem, winner.gpu))
    wrong = {t.versions for t in trials if t.config == winner.config and t.outcome.status is Status.WRONG_ANSWER}
    return "it has given a wrong answer" if wrong and wrong & {winner.versions, winner.problem.op.versions()} else None


def _keep_as_trial(winner: Record) -> None:
    if winner.subject not in {trial.subject for trial in stored_trials(winner.problem, winner.gpu)}:
        append_trial(winner)


def _key(record: Record) -> object:
    return record.gpu.name, record.problem


def _weight(record: Record) -> object:
    return record.problem.weight, record.gpu.arch, record.gpu.sms


def _result(record: Record) -> object:
    return record.subject, round(record.outcome.cost, 3)


def _measured(record: Record) -> bool:
    return record.source == MEASURED


def _described(gpu: Gpu) -> str:
    return f"{gpu.name!r} ({gpu.arch}, {gpu.sms} SMs)"
