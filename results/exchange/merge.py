"""Adds other machines' results to this one's, and decides between two winners of one problem."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from blocktune.configs.lookup import reload
from blocktune.configs.records import MEASURED, Record, Status
from blocktune.configs.table_file import audit_table, publish, table_path
from blocktune.configs.weight_layouts import layout_for, settling_first
from blocktune.kernels.errors import InputError
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.versions import current_versions
from blocktune.results.store.trials import (
    append_trial,
    merge_trials,
    read_trials,
    standing,
    stored_trials,
    subject_of,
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


def merge(deliveries: Sequence[ImportBatch]) -> Merged:
    """Nothing is written unless every file that is to change can be read."""
    batches = [batch for delivery in deliveries for batch in _by_file(delivery.trials).items()]
    winners = [winner for delivery in deliveries for winner in delivery.winners]
    for path, (first, *_) in (dict(batches) | _by_file(winners)).items():
        if path.exists():
            read_trials(path, type(first.config))
    _Tables(winners)

    merged = Merged(trials=sum(merge_trials(path, trials) for path, trials in batches))
    # Read again, since a search may have added to them meanwhile.
    tables = _Tables(winners)
    for delivery in deliveries:
        tables.take(delivery, merged)
    merged.winners = list(tables.taken.values())
    publish(*merged.winners)
    reload()
    return merged


def _by_file(records: Iterable[Record]) -> dict[Path, list[Record]]:
    groups: dict[tuple[Problem, Gpu, type[Config]], Path] = {}
    files: dict[Path, list[Record]] = defaultdict(list)
    for record in records:
        key = record.problem, record.gpu, type(record.config)
        files[groups.get(key) or groups.setdefault(key, trials_path(*key))].append(record)
    return files


class _Tables:
    """This machine's entries, and those that are to join them."""

    def __init__(self, winners: Iterable[Record]) -> None:
        self.taken: dict[object, Record] = {}
        self._entries: dict[object, Record] = {}
        self._weights: dict[object, dict[object, Record]] = defaultdict(dict)
        cards: dict[Path, Gpu] = {}
        for winner in winners:
            gpu, config_type = winner.gpu, type(winner.config)
            path = table_path(gpu, winner.problem.dtype, config_type)
            if path not in cards:
                cards[path], entries = audit_table(path, config_type) if path.exists() else (gpu, [])
                for entry in entries:
                    if isinstance(entry, Record):
                        self._hold(entry)
            # A table names its card once, so another's entries would pass for that card's.
            if _described(cards[path]) != _described(gpu):
                raise InputError(
                    f"The table {path} is for {_described(cards[path])}, and results of {_described(gpu)} "
                    "would go there too, expected one card; rename the other in the file to import."
                )

    def take(self, delivery: ImportBatch, merged: Merged) -> None:
        weights = set(self._weights)
        # Measured ones first, since they settle a prepared weight's layout.
        for theirs in sorted(delivery.winners, key=_measured, reverse=True):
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
        if record.problem.prepared:
            self._weights[_weight(record)][_key(record)] = record

    def _why_other_layout(self, theirs: Record) -> str | None:
        """A prepared weight has one layout for every m, and its owner may have saved it in that layout."""
        kin = self._weights[_weight(theirs)].values()
        settling = settling_first(kin, theirs.gpu)[0]
        layout = layout_for(theirs.problem, settling.config.weight_layout)
        if theirs.config.weight_layout != layout and _measured(settling) >= _measured(theirs):
            return "its weight is prepared in another layout here"
        return None


def _why_ahead(first: Record, second: Record) -> str | None:
    """Why `first` deserves the entry, which it does in a tie."""
    if first.source != second.source:
        return "the other is measured" if _measured(first) else None
    if first.versions == second.versions:
        ours, theirs = round(first.outcome.cost, 3), round(second.outcome.cost, 3)
        return f"the other takes {ours:g} µs" if ours <= theirs else None
    if first.versions == current_versions():
        return "the other has this machine's Triton and kernels"
    return None if second.versions == current_versions() else "times under other versions do not compare"


def _why_wrong(winner: Record) -> str | None:
    """An old export must not bring back an entry that was withdrawn."""
    trials = standing(stored_trials(winner.problem, winner.gpu, type(winner.config)))
    wrong = {t.versions for t in trials if t.config == winner.config and t.outcome.status is Status.WRONG_ANSWER}
    return "it has given a wrong answer" if wrong and wrong & {winner.versions, current_versions()} else None


def _keep_as_trial(winner: Record) -> None:
    if subject_of(winner) not in map(subject_of, stored_trials(winner.problem, winner.gpu, type(winner.config))):
        append_trial(winner)


def _key(record: Record) -> object:
    return type(record.config), record.gpu.name, record.problem


def _weight(record: Record) -> object:
    problem = record.problem
    return problem.prepared, problem.dtype, problem.n, problem.k, record.gpu.arch, record.gpu.sms


def _result(record: Record) -> object:
    return subject_of(record), round(record.outcome.cost, 3)


def _measured(record: Record) -> bool:
    return record.source == MEASURED


def _described(gpu: Gpu) -> str:
    return f"{gpu.name!r} ({gpu.arch}, {gpu.sms} SMs)"
