"""The trials of one problem: an Optuna study that resumes from the store and adds to it, a round at a time."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import optuna

from blocktune.configs.features import TILING
from blocktune.configs.records import MEASURED, Outcome
from blocktune.kernels.errors import InputError, require_choice
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.versions import current_versions
from blocktune.results.exchange.optuna_journal import optuna_quiet, optuna_result
from blocktune.tuner.evaluators.base import Evaluator, Pause, queueing
from blocktune.tuner.samplers.base import (
    GridSampler,
    LegalSampler,
    ParzenSampler,
    RandomSampler,
    SamplerContext,
    SobolSampler,
)
from blocktune.tuner.samplers.candidates import Candidates, CandidateSet
from blocktune.tuner.samplers.guided import GuidedSampler
from blocktune.tuner.samplers.transfer import TrialHistory

SAMPLERS: dict[str, type[LegalSampler]] = {
    "guided": GuidedSampler,
    "tpe": ParzenSampler,
    "qmc": SobolSampler,
    "random": RandomSampler,
    "grid": GridSampler,
}
# The most that a search makes when it was given no number of trials.
USUAL_TRIALS, PREDICTED_TRIALS = 64, 8
# A round's trials compile together. Problems that are open together fill the cores with smaller rounds.
LONE_ROUND, SMALLEST_ROUND, MAX_ROUND = 24, 8, 128
# A trial that starts this far behind the best gets no further timing.
HOPELESS = 1.15


@dataclass(frozen=True)
class Budget:
    trials: int | None = None
    seconds: float = math.inf  # of this problem's own trials
    seed: int = 0
    points: int | None = None  # a tier's share of the legal points
    sampler: str = "guided"
    concurrency: int = 1  # the problems that are open together

    def __post_init__(self) -> None:
        if self.trials is not None and (type(self.trials) is not int or self.trials < 1):
            raise InputError(f"trials is {self.trials!r}, expected a whole number from 1 up.")
        if type(self.seed) is not int or self.seed < 0:
            raise InputError(f"seed is {self.seed!r}, expected a whole number from 0 up.")
        require_choice("sampler", self.sampler, SAMPLERS)


class ProblemStudy:
    def __init__(
        self,
        problem: Problem,
        points: Sequence[Config] | Candidates,
        evaluator: Evaluator,
        budget: Budget,
        experience: TrialHistory | None = None,
    ) -> None:
        self.problem, self.evaluator, self._budget = problem, evaluator, budget
        self.experience = experience or TrialHistory(evaluator.gpu, evaluator.source, current_versions())
        candidates = (
            points if isinstance(points, Candidates) else Candidates(CandidateSet(points, problem.kind, evaluator.gpu))
        )
        measuring = evaluator.source == MEASURED
        self.sampler = SAMPLERS[budget.sampler](
            SamplerContext(problem, candidates, self.experience, budget.seed, measuring)
        )
        usual = math.inf if budget.sampler == "grid" else USUAL_TRIALS
        self.planned = int(min(budget.trials or (usual if measuring else PREDICTED_TRIALS), candidates.open.sum()))
        self._distributions = candidates.catalog.distributions
        self._pending: deque[tuple[optuna.Trial, Config]] = deque()
        self._seconds, self.best_us = 0.0, math.inf
        with optuna_quiet():
            self.study = optuna.create_study(study_name=str(problem), sampler=self.sampler, direction="minimize")

        stored = {
            config: outcome for config, outcome in self.experience.stored(problem).items() if config in candidates
        }
        self.outcomes = stored if any(outcome.ok for outcome in stored.values()) else {}
        for config, outcome in self.outcomes.items():
            (value, state), params = optuna_result(outcome), self.sampler.params_of(config)
            self.study.add_trial(
                optuna.create_trial(state=state, value=value, params=params, distributions=self._distributions)
            )
            self._learn(config, outcome)

    def run(self, first: Config | None, on_trial: Callable[[], None]) -> None:
        for _ in self.rounds(first, on_trial):
            pass

    def rounds(
        self, first: Config | None, on_trial: Callable[[], None], shipped: Config | None = None
    ) -> Iterator[Pause]:
        """Pauses while a round compiles or runs. `shipped` and `first` are tried first, if they are points."""
        given = self._untried(filter(None, (shipped, first)))
        while True:
            started, compiled = time.monotonic(), list(self.evaluator.compiled(self.problem))
            most, needed = self._next_round(len(given))
            self._start(given)
            self._start([None] * self.sampler.plan(most, needed, compiled))
            if not self._pending or self._out_of_time():
                return
            self._seconds += time.monotonic() - started  # Queued trials run meanwhile, and are not waited for.
            if evaluator := queueing(self.evaluator):
                configs = [config for _, config in self._pending]
                # A time limit must count the wait, and may end it after the first trial.
                if self._budget.seconds == math.inf and (builds := evaluator.compiling(self.problem, configs)):
                    yield builds
                for config in configs:
                    evaluator.queue_trial(self.problem, config, HOPELESS * self.best_us)
            if evaluator or len(self.evaluator.compiled(self.problem)) > len(compiled):
                yield ()
            self._finish(on_trial)
            given = []

    def try_these(self, configs: Iterable[Config], on_trial: Callable[[], None]) -> bool:
        """Those that are untried points, as far as the budget goes. Returns whether there were any."""
        before = len(self.outcomes)
        if not self._out_of_time():
            self._start(self._untried(configs))
            self._finish(on_trial)
        return len(self.outcomes) > before

    def store(self, config: Config, outcome: Outcome) -> None:
        self.experience.store(self.problem, config, outcome)
        if config in self.sampler:
            self.outcomes[config] = outcome

    def passed(self) -> list[Config]:
        """The fastest first."""
        passed = [config for config, outcome in self.outcomes.items() if outcome.ok]
        return sorted(passed, key=lambda config: self.outcomes[config].cost)

    def fastest_of_each_tiling(self) -> list[Config]:
        tilings: dict[tuple[object, ...], Config] = {}
        for config in self.passed():
            tilings.setdefault(tuple(getattr(config, axis) for axis in TILING), config)
        return list(tilings.values())

    def _untried(self, configs: Iterable[Config]) -> list[Config]:
        untried = [c for c in dict.fromkeys(configs) if c in self.sampler and c not in self.outcomes]
        return untried if self._budget.trials is None else untried[: max(0, self.planned - len(self.outcomes))]

    def _next_round(self, given: int) -> tuple[int, int]:
        """The most that the sampler may add, and how many of them it must."""
        stated, lost = self._budget.trials is not None, bool(self.outcomes) and self.best_us == math.inf
        total = max(self.planned, 2 * USUAL_TRIALS) if lost and not stated else self.planned
        size = max(SMALLEST_ROUND, LONE_ROUND // self._budget.concurrency, min(len(self.outcomes) // 4, MAX_ROUND))
        most = 0 if self._out_of_time() else max(0, min(size, total - len(self.outcomes)) - given)
        return most, most if stated or lost else 0

    def _start(self, configs: Sequence[Config | None]) -> None:
        """None leaves the choice to the sampler."""
        for given in configs:
            if given:
                self.study.enqueue_trial(self.sampler.params_of(given))
            trial = self.study.ask(self._distributions)
            config = self.sampler.config_of(trial.params)
            self.sampler.claim(config)
            self.evaluator.expect(self.problem, config)
            self._pending.append((trial, config))

    def _finish(self, on_trial: Callable[[], None]) -> None:
        while self._pending and not self._out_of_time():
            started, (trial, config) = time.monotonic(), self._pending.popleft()
            outcome = self.evaluator.evaluate(self.problem, config, HOPELESS * self.best_us)
            self.store(config, outcome)
            self._learn(config, outcome)
            with optuna_quiet():
                self.study.tell(trial, *optuna_result(outcome))
            on_trial()
            self._seconds += time.monotonic() - started

    def _learn(self, config: Config, outcome: Outcome) -> None:
        self.sampler.learn(config, outcome.cost)
        self.best_us = min(self.best_us, outcome.cost)

    def _out_of_time(self) -> bool:
        """Never before there is something to show for it."""
        return self._seconds >= self._budget.seconds and self.best_us < math.inf


class Progress(Protocol):
    def tried(self, problem: Problem, done: int, planned: int, best: float | None) -> None:
        """The problem's finished trials, the most that it will have, and its best time so far."""

    def finished(self) -> None:
        """One more problem has its winner."""


def report_on(study: ProblemStudy, progress: Progress | None) -> None:
    if progress:
        best = study.best_us if study.best_us < math.inf else None
        progress.tried(study.problem, len(study.outcomes), study.planned, best)
