"""What a search and an export both need in order to talk to Optuna."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import optuna
from optuna.trial import TrialState

from blocktune.configs.records import Outcome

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
