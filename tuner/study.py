"""The trials of one problem: an Optuna study that resumes from the store and adds to it."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import optuna
from optuna.trial import TrialState

from blocktune.configs.records import MEASURED, Outcome, Record
from blocktune.kernels.config import Config
from blocktune.kernels.problem import Problem
from blocktune.kernels.versions import Versions, current_versions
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
    def __init__(
        self, problem: Problem, points: Sequence[Config], judge: Judge, budget: Budget, versions: Versions | None = None
    ) -> None:
        """`versions` are those of a kernel that is not ours."""
        self.problem, self.judge, self._budget = problem, judge, budget
        self._versions = versions or current_versions()
        measuring = judge.source == MEASURED
        self.planned = min(budget.trials or (USUAL_TRIALS if measuring else PREDICTED_TRIALS), len(points))
        self.sampler = LegalSampler(points, problem, judge.gpu, budget.seed, explore=measuring)
        with _optuna_quiet():
            self.study = optuna.create_study(study_name=str(problem), sampler=self.sampler, direction="minimize")

        # A config's latest trial stands. Those of another Triton or kernel say nothing about this one.
        self.outcomes = {
            trial.config: trial.outcome
            for trial in stored_trials(problem, judge.gpu, self.sampler.config_type)
            if trial.source == judge.source and trial.versions == self._versions and trial.config in self.sampler
        }
        if not self.passed():  # Then the fault was likely the machine's, and may be mended by now.
            self.outcomes = {}
        self.sampler.favour([*judge.compiled(problem), *self.outcomes])
        for config, outcome in self.outcomes.items():
            value, state = _for_optuna(outcome)
            distributions = self.sampler.distributions
            self.study.add_trial(
                optuna.create_trial(state=state, value=value, params=dict(vars(config)), distributions=distributions)
            )
            self.sampler.learn(config, outcome.cost)

    def run(self, first: Config | None, on_trial: Callable[[], None]) -> None:
        """`first` is tried before any other, if it is one of the points."""
        if first and first in self.sampler and first not in self.outcomes:
            self.study.enqueue_trial(dict(vars(first)))
        self._run_while(self._wants_trial, on_trial)

    def try_these(self, configs: Iterable[Config], on_trial: Callable[[], None]) -> bool:
        """Those that are untried points, as far as the budget goes. Returns whether there were any."""
        untried = [
            config for config in dict.fromkeys(configs) if config in self.sampler and config not in self.outcomes
        ]
        before = len(self.outcomes)
        if self._budget.trials is not None:
            del untried[max(0, self.planned - before) :]
        for config in untried:
            self.study.enqueue_trial(dict(vars(config)))
        self._run_while(lambda started: started < before + len(untried), on_trial)
        return len(self.outcomes) > before

    def _run_while(self, wants_trial: Callable[[int], bool], on_trial: Callable[[], None]) -> None:
        pending: deque[tuple[optuna.Trial, Config]] = deque()
        ahead = max(AHEAD, min(core_count(), self.planned // 4))
        while not self._out_of_time():
            while len(pending) < ahead and wants_trial(len(self.outcomes) + len(pending)):
                trial = self.study.ask(self.sampler.distributions)
                config = self.sampler.config_type(**trial.params)
                self.sampler.claim(config)
                self.judge.expect(self.problem, config)
                pending.append((trial, config))
            if not pending:
                return
            trial, config = pending.popleft()
            outcome = self.judge.try_config(self.problem, config)
            self.store(config, outcome)
            self._tell(trial, outcome)
            on_trial()

    def store(self, config: Config, outcome: Outcome) -> None:
        append_trial(self.record(config, outcome))
        if config in self.sampler:
            self.outcomes[config] = outcome

    def record(self, config: Config, outcome: Outcome) -> Record:
        return Record(self.problem, self.judge.gpu, config, self.judge.source, outcome, self._versions)

    def passed(self) -> list[Config]:
        """Fastest first."""
        return sorted((c for c, outcome in self.outcomes.items() if outcome.ok), key=lambda c: self.outcomes[c].cost)

    def finalists(self) -> list[Config]:
        """The fastest few, and the fastest of other tilings. One trial's time can be off by more than they differ."""
        fastest = self.passed()[:FASTEST_FINALISTS]
        return list(dict.fromkeys(fastest + self.fastest_of_each_tiling()[:TILING_FINALISTS]))

    def fastest_of_each_tiling(self) -> list[Config]:
        tilings: dict[tuple[object, ...], Config] = {}
        for config in self.passed():
            tilings.setdefault(tuple(getattr(config, axis) for axis in TILING_AXES), config)
        return list(tilings.values())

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
