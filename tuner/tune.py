"""Tunes one problem: runs its trials, races the best of them, and publishes the winner."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from blocktune.configs.lookup import reload, settled_layout, stored_records, weight_records
from blocktune.configs.records import MEASURED, Outcome, Record, Status
from blocktune.configs.tables import publish, withdraw
from blocktune.configs.untuned import untuned_config
from blocktune.kernels.config import Config
from blocktune.kernels.errors import ConfigError, SearchError
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.problem import Problem
from blocktune.spaces.points import legal_points, why_empty
from blocktune.spaces.space import Space
from blocktune.spaces.tiers import spread
from blocktune.tuner.judge import Judge
from blocktune.tuner.study import Budget, ProblemStudy

# Told the problem, its finished trials, the most that it will have, and the best time so far.
Progress = Callable[[Problem, int, int, float | None], None]


@dataclass(frozen=True)
class Tuned:
    best: Record
    untuned_us: float | None
    trials: int
    failed: int

    @property
    def tflops(self) -> float:
        return self.best.problem.flops / self.best.outcome.cost / 1e6

    @property
    def gb_per_s(self) -> float:
        return self.best.problem.bytes_moved / self.best.outcome.cost / 1e3

    @property
    def speedup(self) -> float | None:
        """Over the config that `gemm`, or an engine, would use with no table. None if that one failed."""
        return self.untuned_us and self.untuned_us / self.best.outcome.cost


def tune(problem: Problem, space: Space, judge: Judge, budget: Budget, progress: Progress | None = None) -> Tuned:
    gpu = judge.gpu
    points = required_points(problem, _within_weight_layout(space, problem, judge), gpu)
    study = ProblemStudy(problem, spread(points, budget.points, budget.seed), judge, budget)
    untuned = untuned_config(problem, gpu, settled_layout(problem, gpu))
    return find_winner(study, partial(study.run, untuned), untuned, _incumbent(problem, judge), (), progress)


def find_winner(
    study: ProblemStudy,
    explore: Callable[[Callable[[], None]], None],
    untuned: Config,
    incumbent: Record | None,
    rivals: Sequence[Config],
    progress: Progress | None,
) -> Tuned:
    """`explore` runs the study's trials and reports each. The incumbent and the rivals may win on any budget."""
    problem, judge = study.problem, study.judge
    contenders = [*([incumbent.config] if incumbent else []), *rivals]
    others = [untuned, *contenders]

    def report() -> None:
        if progress:
            best = min((outcome.cost for outcome in study.outcomes.values() if outcome.ok), default=None)
            progress(problem, len(study.outcomes), study.planned, best)

    report()
    for config in others:
        judge.expect(problem, config)
    explore(report)

    # These may lie outside this space. They race only once they have passed alone.
    alone = {
        config: study.outcomes.get(config) or judge.try_config(problem, config) for config in dict.fromkeys(others)
    }
    raced = _race(problem, study, judge, [config for config, outcome in alone.items() if outcome.ok])
    standing = alone | raced
    # Only then: a crash or a timeout may be the machine's fault, and the entry may be its owner's only copy.
    if incumbent and standing[incumbent.config].status is Status.WRONG_ANSWER:
        withdraw(incumbent)
        reload()
    eligible = [c for c, outcome in raced.items() if outcome.ok and (c in study.outcomes or c in contenders)]
    if not eligible:
        raise SearchError(_why_no_winner(problem, study))
    winner = min(eligible, key=lambda config: raced[config].cost)
    best = study.record(winner, raced[winner])
    publish(best)
    reload()
    failed = sum(not outcome.ok for outcome in study.outcomes.values())
    return Tuned(best, standing[untuned].us, len(study.outcomes), failed)


def required_points(problem: Problem, space: Space, gpu: Gpu) -> tuple[Config, ...]:
    points = legal_points(space, problem, gpu)
    if not points.legal:
        raise ConfigError(why_empty(space, problem, gpu))
    return points.legal


def _within_weight_layout(space: Space, problem: Problem, judge: Judge) -> Space:
    """A weight has one layout for every m, so only the first search of a weight may choose it."""
    others = [record for record in weight_records(problem, judge.gpu) if record.problem != problem]
    if problem.prepared and any(record.source in (MEASURED, judge.source) for record in others):
        return space.with_weight_layout(others[0].config.weight_layout)
    return space


def _incumbent(problem: Problem, judge: Judge) -> Record | None:
    """The stored best. A prediction needs no race: a search with other options should show their effect."""
    key = (problem, judge.gpu.name, MEASURED)
    found = next((r for r in stored_records(problem.dtype) if (r.problem, r.gpu.name, r.source) == key), None)
    return found if judge.source == MEASURED else None


def _race(problem: Problem, study: ProblemStudy, judge: Judge, guests: list[Config]) -> dict[Config, Outcome]:
    """One trial's time is too noisy to name a winner by. If all finalists fail, the next best take their place."""
    raced: dict[Config, Outcome] = {}
    while entrants := list(dict.fromkeys(study.finalists() + guests)):
        raced |= zip(entrants, judge.race(problem, entrants), strict=True)
        for config in entrants:
            if not raced[config].ok:
                study.store(config, raced[config])
        guests = [config for config in guests if raced[config].ok]
        if not study.passed() or study.passed()[0] in entrants:
            break
    return raced


def _why_no_winner(problem: Problem, study: ProblemStudy) -> str:
    statuses = Counter(outcome.status.value for outcome in study.outcomes.values())
    counts = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
    return f"No config passed for {problem} ({counts}); the first said: {next(iter(study.outcomes.values())).detail}"
