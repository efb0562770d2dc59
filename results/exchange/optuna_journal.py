"""Writes stored trials as Optuna studies, in a journal file that optuna-dashboard opens."""

import json
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import optuna
from optuna.distributions import BaseDistribution, CategoricalDistribution
from optuna.storages.journal import BaseJournalBackend, JournalStorage
from optuna.trial import TrialState

from blocktune.configs.records import Outcome, Record
from blocktune.configs.redact import without_paths
from blocktune.kernels.cost_model import axis_columns

_verbosity_lock = threading.RLock()


def journal_text(trials: Iterable[Record]) -> str:
    """Makes a study for each problem, GPU, source and pair of versions, since only such times compare."""
    studies = defaultdict(list)
    for trial in trials:
        studies[trial.problem, trial.gpu.name, trial.source, trial.versions].append(trial)
    storage = JournalStorage(journal := _MemoryJournal())
    with optuna_quiet():
        for (problem, gpu, source, (triton, kernel)), members in studies.items():
            name = f"{problem} on {gpu} ({source}, Triton {triton}, kernel {kernel})"
            optuna.create_study(storage=storage, study_name=name).add_trials(_optuna_trials(members))
    return "".join(journal.lines)


def optuna_result(outcome: Outcome) -> tuple[float | None, TrialState]:
    return (outcome.cost, TrialState.COMPLETE) if outcome.ok else (None, TrialState.FAIL)


@contextmanager
def optuna_quiet() -> Iterator[None]:
    """Silences Optuna's log for our calls alone, since the caller may run studies of their own."""
    with _verbosity_lock:
        verbosity = optuna.logging.get_verbosity()
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        try:
            yield
        finally:
            optuna.logging.set_verbosity(verbosity)


class _MemoryJournal(BaseJournalBackend):
    """Keeps Optuna's journal in memory, which avoids a lock and a wait for the disk at each trial."""

    def __init__(self) -> None:
        self.lines: list[str] = []

    def append_logs(self, logs: list[dict[str, Any]]) -> None:
        self.lines += (json.dumps(log, separators=(",", ":")) + "\n" for log in logs)

    def read_logs(self, log_number_from: int) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.lines[log_number_from:]]


def _optuna_trials(trials: Sequence[Record]) -> Iterator[optuna.trial.FrozenTrial]:
    columns = axis_columns([trial.config for trial in trials])
    choices = {axis: np.unique(column).tolist() for axis, column in columns.items()}
    distributions: dict[str, BaseDistribution] = {
        axis: CategoricalDistribution(values) for axis, values in choices.items() if values[1:]
    }
    for at, trial in enumerate(trials):
        value, state = optuna_result(trial.outcome)
        notes = {"config": str(trial.config), "status": trial.outcome.status.value}
        yield optuna.create_trial(
            state=TrialState.PRUNED if value and not trial.outcome.us else state,  # No time is claimed for it.
            value=value if trial.outcome.us else None,
            params={axis: columns[axis][at].item() for axis in distributions},
            distributions=distributions,
            user_attrs=notes | {"detail": without_paths(trial.outcome.detail)},
        )
