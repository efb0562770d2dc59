"""The trials of one problem: an Optuna study that resumes from the store and adds to it."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import optuna
from optuna.trial import TrialState

from blocktune.configs.records import MEASURED, Outcome, Record
from blocktune.kernels.config import Config
from blocktune.kernels.problem import Problem
from blocktune.kernels.versions import current_versions
from blocktune.results.store import append_trial, stored_trials
from blocktune.tuner.belief import TILING_AXES
from blocktune.tuner.compile_pool import core_count
from blocktune.tuner.judge import Judge
from blocktune.tuner.sampler import LegalSampler

# A search that was given no number of trials stops between these, once no point is likely to be faster.
FEWEST_TRIALS, USUAL_TRIALS = 24, 64
PREDICTED_TRIALS = 8
# Trials that are proposed before the oldest has ended, so that they compile together.
AHEAD = 24
FASTEST_FINALISTS, TILING_FINALISTS = 4, 6


@dataclass(frozen=True)
class Budget:
    trials: int | None = None
    deadline: float = math.inf  # by time.monotonic
    seed: int = 0
    points: int | None = None  # a tier's share of the legal points


class ProblemStudy:
    def __init__(self, problem: Problem, points: Sequence[Config], judge: Judge, budget: Budget) -> None:
        self._problem, self._judge, self._budget = problem, judge, budget
        measuring = judge.source == MEASURED
        self.planned = min(budget.trials or (USUAL_TRIALS if measuring else PREDICTED_TRIALS), len(points))
        self.sampler = LegalSampler(points, problem, judge.gpu, budget.seed, explore=measuring)
        with _optuna_quiet():
            self.study = optuna.create_study(study_name=str(problem), sampler=self.sampler, direction="minimize")

        # A config's latest trial stands. Those of another Triton or kernel say nothing about this one.
        self.outcomes = {
            trial.config: trial.outcome
            for trial in stored_trials(problem, judge.gpu)
            if trial.source == judge.source and trial.versions == current_versions() and trial.config in self.sampler
        }
        if not self.passed():  # Then the fault was likely the machine's, and may be mended by now.
            self.outcomes = {}
        self.sampler.favour([*judge.compiled(problem), *self.outcomes])
        for config, outcome in self.outcomes.items():
            value, state = _for_optuna(outcome)
            distributions = self.sampler.distributions
            self.study.add_trial(
                optuna.create_trial(state=state, value=value, params=config.as_dict(), distributions=distributions)
            )
            self.sampler.learn(config, outcome.cost)

    def run(self, first: Config | None, on_trial: Callable[[], None]) -> None:
        """`first` is tried before any other, if it is one of the points."""
        if first and first in self.sampler and first not in self.outcomes:
            self.study.enqueue_trial(first.as_dict())
        pending: deque[tuple[optuna.Trial, Config]] = deque()
        ahead = max(AHEAD, min(core_count(), self.planned // 4))
        while not self._out_of_time():
            while len(pending) < ahead and self._wants_trial(len(self.outcomes) + len(pending)):
                trial = self.study.ask(self.sampler.distributions)
                config = Config(**trial.params)
                self.sampler.claim(config)
                self._judge.expect(self._problem, config)
                pending.append((trial, config))
            if not pending:
                return
            trial, config = pending.popleft()
            outcome = self._judge.try_config(self._problem, config)
            self.store(config, outcome)
            self._tell(trial, outcome)
            on_trial()

    def store(self, config: Config, outcome: Outcome) -> None:
        append_trial(self.record(config, outcome))
        if config in self.sampler:
            self.outcomes[config] = outcome

    def record(self, config: Config, outcome: Outcome) -> Record:
        return Record(self._problem, self._judge.gpu, config, self._judge.source, outcome, current_versions())

    def passed(self) -> list[Config]:
        """Fastest first."""
        return sorted((c for c, outcome in self.outcomes.items() if outcome.ok), key=lambda c: self.outcomes[c].cost)

    def finalists(self) -> list[Config]:
        """The fastest few, and the fastest of other tilings. One trial's time can be off by more than they differ."""
        passed = self.passed()
        tilings: dict[tuple[object, ...], Config] = {}
        for config in passed:
            tilings.setdefault(tuple(getattr(config, axis) for axis in TILING_AXES), config)
        return list(dict.fromkeys(passed[:FASTEST_FINALISTS] + list(tilings.values())[:TILING_FINALISTS]))

    def _tell(self, trial: optuna.Trial, outcome: Outcome) -> None:
        trial.set_user_attr("status", outcome.status.value)
        with _optuna_quiet():
            self.study.tell(trial, *_for_optuna(outcome))

    def _out_of_time(self) -> bool:
        """Never before there is something to show for it."""
        return time.monotonic() > self._budget.deadline and bool(self.passed())

    def _wants_trial(self, started: int) -> bool:
        if self.sampler.exhausted:
            return False
        if self._budget.trials is not None:
            return started < self.planned
        if started == len(self.outcomes) and not self.passed():
            return started < 2 * USUAL_TRIALS
        return started < self.planned and (started < FEWEST_TRIALS or self.sampler.could_improve())


def _for_optuna(outcome: Outcome) -> tuple[float | None, TrialState]:
    return (outcome.us, TrialState.COMPLETE) if outcome.ok else (None, TrialState.FAIL)


@contextmanager
def _optuna_quiet() -> Iterator[None]:
    """For our calls alone: the caller may run studies of their own."""
    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    try:
        yield
    finally:
        optuna.logging.set_verbosity(verbosity)
