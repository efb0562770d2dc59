"""Names a problem's winner. One trial's time is too noisy for that, so the best of them race."""

import math
from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import dataclass

from blocktune.configs.lookup import reload
from blocktune.configs.records import MEASURED, Outcome, Record, Status
from blocktune.configs.table_file import withdraw
from blocktune.kernels.errors import SearchError
from blocktune.kernels.gemm.config import Config
from blocktune.tuner.evaluators.base import Pause, queueing
from blocktune.tuner.study import ProblemStudy

FASTEST_FINALISTS, TILING_FINALISTS = 4, 6
# One trial's time is not off by this much, so a config that is further behind cannot win.
WITHIN_REACH = 1.1


@dataclass(frozen=True)
class SearchResult:
    best: Record  # of the space, or the stored winner
    entry: Record  # for the table: `best`, unless a config that lookup gives without it is faster
    replaces: Record | None  # the entry that was stored when the search began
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


# Pauses whenever it would have to wait for a compile or for the GPU.
Tuning = Generator[Pause, None, SearchResult]


def without_pauses(tuning: Tuning) -> SearchResult:
    try:
        while True:
            next(tuning)
    except StopIteration as end:
        return end.value


def racing(
    study: ProblemStudy,
    untuned: Config,
    stored: Record | None,
    rivals: Sequence[Config] = (),
    served: Config | None = None,
) -> Tuning:
    """After the study's trials. A measured stored winner and the rivals may win on any budget."""
    problem, evaluator = study.problem, study.evaluator
    # A prediction is no contender: a search with other options should show their effect.
    incumbent = stored if stored and stored.source == evaluator.source == MEASURED else None
    contenders = [*([incumbent.config] if incumbent else []), *rivals]
    # These may lie outside this space. They race only once they have passed alone.
    alone = {
        config: study.outcomes.get(config) or evaluator.evaluate(problem, config)
        for config in dict.fromkeys([untuned, served or untuned, *contenders])
    }
    raced = yield from _race(study, {config: trial.cost for config, trial in alone.items() if trial.ok}, contenders)
    standing = alone | raced
    # Only then: a crash or a timeout may be the machine's fault, and the entry may be its owner's only copy.
    if incumbent and standing[incumbent.config].status is Status.WRONG_ANSWER:
        withdraw(incumbent)
        reload()

    passed = [study.experience.record(problem, config, outcome) for config, outcome in raced.items() if outcome.ok]
    passed.sort(key=lambda record: record.outcome.cost)
    best = next((record for record in passed if record.config in study.sampler or record.config in contenders), None)
    if best is None:
        raise SearchError(_why_no_winner(study))
    entry = passed[0] if passed[0].outcome.cost < best.outcome.cost else best
    failed = sum(not outcome.ok for outcome in study.outcomes.values())
    return SearchResult(best, entry, stored, standing[untuned].us, len(study.outcomes), failed)


def find_winner(
    study: ProblemStudy, untuned: Config, incumbent: Record | None, rivals: Sequence[Config] = ()
) -> SearchResult:
    return without_pauses(racing(study, untuned, incumbent, rivals))


def _race(
    study: ProblemStudy, guests: dict[Config, float], contenders: Sequence[Config]
) -> Generator[Pause, None, dict[Config, Outcome]]:
    """It is run again while failures, or a leader that was lucky, bring further configs within reach."""
    raced: dict[Config, Outcome] = {}
    while True:
        finalists = study.passed()[:FASTEST_FINALISTS] + study.fastest_of_each_tiling()[:TILING_FINALISTS]
        times = {config: study.outcomes[config].cost for config in finalists} | guests
        times |= {config: raced[config].cost for config in times if config in raced}
        lead = min(
            (us for config, us in times.items() if config in finalists or config in contenders), default=math.inf
        )
        entrants = [config for config, us in times.items() if us <= WITHIN_REACH * lead and us < math.inf]
        if raced.keys() >= set(entrants):
            return raced
        if evaluator := queueing(study.evaluator):
            evaluator.queue_race(study.problem, entrants)
            yield ()
        raced |= zip(entrants, study.evaluator.race(study.problem, entrants), strict=True)
        for config in entrants:
            if not raced[config].ok:
                study.store(config, raced[config])


def _why_no_winner(study: ProblemStudy) -> str:
    statuses = Counter(outcome.status.value for outcome in study.outcomes.values())
    counts = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
    first = next(iter(study.outcomes.values())).detail
    return f"No config passed for {study.problem} ({counts}); the first said: {first}"
