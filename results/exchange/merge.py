"""Merges other machines' results into this one's, and decides between two winners of one problem."""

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
from blocktune.results.store import trials as store


class ImportBatch(NamedTuple):
    """The trials and winners of one export or store."""

    trials: Sequence[Record]
    winners: Sequence[Record]


class Loss(NamedTuple):
    """A winner, ours or imported, that lost its table entry to another. It is kept as a trial."""

    loser: Record
    was_ours: bool
    reason: str


@dataclass
class Merged:
    trials: int = 0
    winners: list[Record] = field(default_factory=list)
    losses: list[Loss] = field(default_factory=list)


def merge(imported: Sequence[ImportBatch]) -> Merged:
    """Merges the batches into the store. Nothing is written unless every file that is to change can be read."""
    files = [file for batch in imported for file in _by_file(batch.trials).items()]
    winners = [winner for batch in imported for winner in batch.winners]
    for path, (first, *_) in (dict(files) | _by_file(winners)).items():
        if path.exists():
            store.read_trials(path, first.problem.op)
    _Tables(winners)

    merged = Merged(trials=sum(store.merge_trials(path, trials) for path, trials in files))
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
    path_of = cache(store.trials_path)
    for record in records:
        files[path_of(record.problem, record.gpu)].append(record)
    return files


class _Tables:
    """Holds this machine's table entries, and collects the imported winners that are to join them."""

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
            # A table names its GPU once, so entries of a different GPU would be taken for that one's.
            if _described(gpus[path]) != _described(gpu):
                raise InputError(
                    f"The table {path} is for {_described(gpus[path])}, and results of {_described(gpu)} "
                    "would go there too, expected one GPU; rename the other in the file to import."
                )

    def take(self, batch: ImportBatch, merged: Merged) -> None:
        weights = set(self._weights)
        # Measured ones first, since they decide a prepared weight's layout.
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
            if loss.loser.subject not in {t.subject for t in store.stored_trials(loss.loser.problem, loss.loser.gpu)}:
                store.append_trial(loss.loser)
            merged.losses.append(loss)

    def _hold(self, record: Record) -> None:
        self._entries[_key(record)] = record
        if record.problem.shares_layout:
            self._weights[_weight(record)][_key(record)] = record

    def _why_other_layout(self, theirs: Record) -> str | None:
        """Refuses another layout for a prepared weight, which has one for every m and may have been saved in it."""
        deciding = by_authority(self._weights[_weight(theirs)].values(), theirs.gpu)[0]
        layout = theirs.problem.op.weight_layout(theirs.problem, theirs.gpu, deciding.config)
        if theirs.config.weight_layout != layout and _measured(deciding) >= _measured(theirs):
            return "its weight is prepared in another layout here"
        return None


def _why_ahead(first: Record, second: Record) -> str | None:
    """Returns why `first` gets the entry, which it does in a tie, or None if `second` does."""
    if first.source != second.source:
        return "the other is measured" if _measured(first) else None
    if first.versions == second.versions:
        ours, theirs = round(first.outcome.cost, 3), round(second.outcome.cost, 3)
        return f"the other takes {ours:g} µs" if ours <= theirs else None
    if first.versions == first.problem.op.versions():
        return "the other has this machine's Triton and kernels"
    return None if second.versions == first.problem.op.versions() else "times under other versions do not compare"


def _why_wrong(winner: Record) -> str | None:
    """Refuses a config that has given a wrong answer here, so that an old export cannot bring it back."""
    trials = store.latest_trials(store.stored_trials(winner.problem, winner.gpu))
    wrong = {t.versions for t in trials if t.config == winner.config and t.outcome.status is Status.WRONG_ANSWER}
    return "it has given a wrong answer" if wrong and wrong & {winner.versions, winner.problem.op.versions()} else None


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
