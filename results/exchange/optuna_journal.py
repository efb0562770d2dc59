"""What a search and an export both need in order to talk to Optuna."""

import json
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import optuna
from optuna.distributions import CategoricalDistribution
from optuna.storages.journal import BaseJournalBackend, JournalStorage
from optuna.study import StudyDirection
from optuna.trial import TrialState

from blocktune.configs.records import Outcome, Record
from blocktune.configs.redact import without_paths
from blocktune.spaces.points import axis_values

_verbosity_lock = threading.RLock()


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


_OWN_KEYS = ("state", "value", "params", "user_attrs")
_spelled = lru_cache(maxsize=2**16)(str)


def journal_text(trials: Iterable[Record]) -> str:
    """A study for each problem, GPU, source and pair of versions, since only such times compare."""
    studies = defaultdict(list)
    for trial in trials:
        studies[trial.problem, trial.gpu.name, trial.source, trial.versions].append(trial)
    lines = []
    with optuna_quiet():
        for number, ((problem, gpu, source, (triton, kernel)), members) in enumerate(studies.items()):
            name = f"{problem} on {gpu} ({source}, Triton {triton}, kernel {kernel})"
            # A storage of its own, since Optuna compares each new study's name with all earlier ones.
            storage, distributions = JournalStorage(journal := _Journal()), _distributions(members)
            study = storage.create_new_study([StudyDirection.MINIMIZE], name)
            params = {axis: distribution.choices[0] for axis, distribution in distributions.items()}
            model_trial = optuna.create_trial(value=0, params=params, distributions=dict(distributions))
            storage.create_new_trial(study, model_trial)
            *creation, model = journal.lines
            lines += [*creation, *_lines_like(json.loads(model) | {"study_id": number}, members, distributions)]
    return "\n".join([*lines, ""])


class _Journal(BaseJournalBackend):
    """The lines of Optuna's journal file, without its lock and its wait for the disk at each trial."""

    def __init__(self) -> None:
        self.lines: list[str] = []

    def append_logs(self, logs: list[dict[str, Any]]) -> None:
        self.lines += (json.dumps(log, separators=(",", ":")) for log in logs)

    def read_logs(self, log_number_from: int) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.lines[log_number_from:]]


def _distributions(trials: list[Record]) -> dict[str, CategoricalDistribution]:
    choices = axis_values({trial.config for trial in trials})
    return {axis: CategoricalDistribution(values) for axis, values in choices.items() if values[1:]}


def _lines_like(
    model: dict[str, Any], trials: list[Record], distributions: dict[str, CategoricalDistribution]
) -> Iterator[str]:
    """Optuna takes most of a millisecond for each trial, so it writes one line, and the others follow that."""
    shared = {key: value for key, value in model.items() if key not in _OWN_KEYS}
    start = json.dumps(shared).removesuffix("}")
    for trial in trials:
        value, state = optuna_result(trial.outcome)
        params = {axis: each.choices.index(getattr(trial.config, axis)) for axis, each in distributions.items()}
        detail = without_paths(trial.outcome.detail)
        notes = {"config": _spelled(trial.config), "status": trial.outcome.status.value, "detail": detail}
        yield f"{start}, {json.dumps(dict(zip(_OWN_KEYS, (state, value, params, notes), strict=True)))[1:]}"
