"""Stored trials as Optuna studies, in a journal file that optuna-dashboard opens."""

import tempfile
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import optuna
from optuna.distributions import BaseDistribution, CategoricalDistribution
from optuna.storages.journal import JournalFileBackend, JournalStorage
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
    with tempfile.TemporaryDirectory() as folder, optuna_quiet():
        path = Path(folder) / "studies.log"
        storage = JournalStorage(JournalFileBackend(str(path)))
        for name, members in studies.items():
            optuna.create_study(storage=storage, study_name=name).add_trials(_frozen(members))
        return path.read_text(encoding="utf-8")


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
