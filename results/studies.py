"""Stored trials as Optuna studies, in a journal file that optuna-dashboard opens."""

import json
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import optuna
from optuna.distributions import BaseDistribution, CategoricalDistribution
from optuna.storages.journal import BaseJournalBackend, JournalStorage
from optuna.trial import TrialState

from blocktune.configs.records import Outcome, Record
from blocktune.kernels.config import AXES

_verbosity_lock = threading.RLock()


def journal_text(trials: Iterable[Record]) -> str:
    """A study for each problem, GPU, source and pair of versions, since only such times compare."""
    studies = defaultdict(list)
    for trial in trials:
        versions = f"Triton {trial.versions.triton}, kernel {trial.versions.kernel}"
        studies[f"{trial.problem} on {trial.gpu.name} ({trial.source}, {versions})"].append(trial)
    journal = _Journal()
    with optuna_quiet():
        storage = JournalStorage(journal)
        for name, members in studies.items():
            optuna.create_study(storage=storage, study_name=name).add_trials(_frozen(members))
    return "".join(f"{line}\n" for line in journal.lines)


class _Journal(BaseJournalBackend):
    """The lines of Optuna's journal file, without its lock and its wait for the disk at each trial."""

    def __init__(self) -> None:
        self.lines: list[str] = []

    def append_logs(self, logs: list[dict[str, Any]]) -> None:
        self.lines += (json.dumps(log, separators=(",", ":")) for log in logs)

    def read_logs(self, log_number_from: int) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.lines[log_number_from:]]


def _frozen(trials: list[Record]) -> Iterator[optuna.trial.FrozenTrial]:
    choices = {axis: sorted({getattr(trial.config, axis) for trial in trials}) for axis in AXES}
    distributions: dict[str, BaseDistribution] = {
        axis: CategoricalDistribution(values) for axis, values in choices.items() if values[1:]
    }
    for trial in trials:
        value, state = optuna_result(trial.outcome)
        params = {axis: getattr(trial.config, axis) for axis in distributions}
        notes = {"config": str(trial.config), "status": trial.outcome.status.value, "detail": trial.outcome.detail}
        yield optuna.create_trial(
            state=state, value=value, params=params, distributions=distributions, user_attrs=notes
        )


def optuna_result(outcome: Outcome) -> tuple[float | None, TrialState]:
    return (outcome.us, TrialState.COMPLETE) if outcome.ok else (None, TrialState.FAIL)


@contextmanager
def optuna_quiet() -> Iterator[None]:
    """For our calls alone: the caller may run studies of their own."""
    with _verbosity_lock:
        verbosity = optuna.logging.get_verbosity()
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        try:
            yield
        finally:
            optuna.logging.set_verbosity(verbosity)
