"""The trials of one problem: an Optuna study that resumes from the store and adds to it, a round at a time."""

import math
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence

import optuna

from blocktune.configs.records import MEASURED, Outcome
from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.results.exchange.optuna_journal import optuna_quiet, optuna_result
from blocktune.tuner.evaluators.base import Evaluator, Pause
from blocktune.tuner.options import SAMPLERS, Progress, SearchOptions
from blocktune.tuner.samplers.base import SamplerContext
from blocktune.tuner.samplers.candidates import Candidates
from blocktune.tuner.samplers.transfer import TrialHistory

PREDICTED_TRIALS = 8
MAX_TRIALS_WITH_NO_PASS = 128
# A round's trials compile together. Problems that are open together fill the cores with smaller rounds.
LONE_ROUND, MIN_ROUND, MAX_ROUND = 24, 8, 128
# A trial whose first timing is this far behind the best gets no further timing.
CUTOFF = 1.15


class ProblemStudy:
    def __init__(
        self, problem: BaseProblem, candidates: Candidates, evaluator: Evaluator, history: TrialHistory,
        options: SearchOptions, concurrency: int = 1,
    ) -> None:  # fmt: skip
        """`options.seconds` is this problem's own share. `concurrency` counts the problems that are open together."""
        self.problem, self.candidates, self.evaluator, self.store = problem, candidates, evaluator, history.store
        self._options, self._concurrency = options, concurrency
        measuring = evaluator.source == MEASURED
        context = SamplerContext(problem, candidates, history, options.seed, measuring)
        self._sampler = SAMPLERS[options.sampler or problem.op.sampler](context)
        most = options.trials or (self._sampler.max_trials if measuring else PREDICTED_TRIALS)
        self.planned = int(min(most, candidates.open.sum()))
        self._distributions = candidates.point_set.distributions
        self._pending: deque[tuple[optuna.Trial, BaseConfig]] = deque()
        self._seconds, self.best_us = 0.0, math.inf
        with optuna_quiet():
            self.study = optuna.create_study(study_name=str(problem), sampler=self._sampler, direction="minimize")
        stored = {config: outcome for config, outcome in self.store.outcomes(problem).items() if config in candidates}
        # If none passed, the fault was likely the machine's, and may have been mended.
        self.outcomes = stored if any(outcome.ok for outcome in stored.values()) else {}
        for config, outcome in self.outcomes.items():
            (value, state), params = optuna_result(outcome), self._sampler.params_of(config)
            self.study.add_trial(
                optuna.create_trial(state=state, value=value, params=params, distributions=self._distributions)
            )
            self._learn(config, outcome)

    def rounds(self, first: Iterable[BaseConfig] = (), progress: Progress | None = None) -> Iterator[Pause]:
        """Runs the trials, and pauses while a round compiles or runs. Those of `first` that are points come first."""
        evaluator, given = self.evaluator, self._untried(first)
        self._report(progress)
        while True:
            started, compiled = time.monotonic(), list(evaluator.compiled(self.problem))
            most, needed = self._next_round(len(given))
            earlier = len(self._pending)
            self._start(given)
            self._start([None] * self._sampler.plan(most, needed, compiled))
            if not self._pending or self._is_out_of_time():
                return
            self._seconds += time.monotonic() - started  # Queued trials run meanwhile, and are not waited for.
            configs, overlap = [config for _, config in self._pending][earlier:], self._options.overlap
            # A time limit must count the wait, and may end it after the first trial.
            may_pause = self._options.seconds == math.inf and not overlap
            if may_pause and (compiles := evaluator.pending_compiles(self.problem, configs)):
                yield compiles
            for config in configs:
                evaluator.queue_trial(self.problem, config, CUTOFF * self.best_us)
            if evaluator.is_asynchronous or len(evaluator.compiled(self.problem)) > len(compiled):
                yield ()
            self._finish(progress, overlap if configs else 0)
            given = []

    def add(self, config: BaseConfig, outcome: Outcome) -> None:
        self.store.append(self.problem, config, outcome)
        if config in self.candidates:
            self.outcomes[config] = outcome

    def passed(self) -> list[BaseConfig]:
        """Returns the configs that have passed, the fastest first."""
        passed = [config for config, outcome in self.outcomes.items() if outcome.ok]
        return sorted(passed, key=lambda config: self.outcomes[config].cost)

    def fastest_of_each_tiling(self) -> list[BaseConfig]:
        points = self.candidates.point_set
        tilings: dict[int, BaseConfig] = {}
        for config in self.passed():
            tilings.setdefault(points.tilings[points.index[config]], config)
        return list(tilings.values())

    def _untried(self, configs: Iterable[BaseConfig]) -> list[BaseConfig]:
        untried = [c for c in dict.fromkeys(configs) if c in self.candidates and c not in self.outcomes]
        return untried if self._options.trials is None else untried[: max(0, self.planned - len(self.outcomes))]

    def _next_round(self, given: int) -> tuple[int, int]:
        """Returns the most trials that the sampler may add, and how many of them it must."""
        is_stated, none_passed = self._options.trials is not None, bool(self.outcomes) and self.best_us == math.inf
        total = max(self.planned, MAX_TRIALS_WITH_NO_PASS) if none_passed and not is_stated else self.planned
        size = self._options.overlap or max(
            MIN_ROUND, LONE_ROUND // self._concurrency, min(len(self.outcomes) // 4, MAX_ROUND)
        )
        most = (
            0 if self._is_out_of_time() else max(0, min(size, total - len(self.outcomes) - len(self._pending)) - given)
        )
        return most, most if is_stated or none_passed else 0

    def _start(self, configs: Sequence[BaseConfig | None]) -> None:
        """Starts a trial of each config. None leaves the choice to the sampler."""
        for given in configs:
            if given:
                self.study.enqueue_trial(self._sampler.params_of(given))
            trial = self.study.ask(self._distributions)
            config = given or self._sampler.proposed
            self._sampler.claim(config)
            self.evaluator.precompile(self.problem, config)
            self._pending.append((trial, config))

    def _finish(self, progress: Progress | None, leave: int) -> None:
        while len(self._pending) > leave and not self._is_out_of_time():
            started, (trial, config) = time.monotonic(), self._pending.popleft()
            outcome = self.evaluator.evaluate(self.problem, config, CUTOFF * self.best_us)
            self.add(config, outcome)
            self._learn(config, outcome)
            with optuna_quiet():
                self.study.tell(trial, *optuna_result(outcome))
            self._report(progress)
            self._seconds += time.monotonic() - started

    def _learn(self, config: BaseConfig, outcome: Outcome) -> None:
        self._sampler.learn(config, outcome.cost)
        self.best_us = min(self.best_us, outcome.cost)

    def _report(self, progress: Progress | None) -> None:
        if progress:
            times = [outcome.us for outcome in self.outcomes.values() if outcome.ok and outcome.us]
            progress.tried(self.problem, len(self.outcomes), self.planned, min(times, default=None))

    def _is_out_of_time(self) -> bool:
        """Tells whether the time is spent. It never is until a trial has passed, so every problem gets a result."""
        return self._seconds >= self._options.seconds and self.best_us < math.inf
