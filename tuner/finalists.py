"""Names a problem's winner. One trial's time is too noisy for that, so the best configs are timed again together."""

import math
from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import dataclass

from blocktune.configs.lookup import reload
from blocktune.configs.records import MEASURED, Outcome, Record, Status
from blocktune.configs.table_file import withdraw
from blocktune.kernels.base_types import BaseConfig
from blocktune.kernels.errors import SearchError
from blocktune.tuner.evaluators.base import Pause
from blocktune.tuner.study import ProblemStudy

FASTEST_FINALISTS, TILING_FINALISTS = 4, 6
# One trial's time is not off by this much, so a config that is further behind cannot win.
MAX_BEHIND = 1.1


@dataclass(frozen=True)
class SearchResult:
    best: Record  # of the space, or the stored winner
    entry: Record  # for the table: `best`, unless a config that lookup gives without it is faster
    replaces: Record | None  # the entry that was stored when the search began
    untuned_us: float | None
    trials: int
    failed: int

    @property
    def tflops(self) -> float | None:
        return self._rate(self.best.problem.op.flops(self.best.problem) / 1e6)

    @property
    def gb_per_s(self) -> float | None:
        return self._rate(self.best.problem.op.bytes_moved(self.best.problem) / 1e3)

    @property
    def speedup(self) -> float | None:
        """The speed over the config that runs with no table, unless that one failed."""
        return self._rate(self.untuned_us)

    def _rate(self, amount: float | None) -> float | None:
        return amount / self.best.outcome.us if amount and self.best.outcome.us else None


def find_winner(
    study: ProblemStudy, untuned: BaseConfig, served: BaseConfig, stored: Record | None, starting: Sequence[BaseConfig]
) -> Generator[Pause, None, SearchResult]:
    """Times the best trials again. A measured stored winner and the starting configs may win on any budget.

    `served` is what lookup gave before the search. The table never gets a config that is slower.
    """
    problem, evaluator = study.problem, study.evaluator
    # A stored prediction is not eligible: a search with other options should show their effect.
    incumbent = stored if stored and stored.source == evaluator.source == MEASURED else None
    eligible = [*([incumbent.config] if incumbent else []), *starting]
    # These may lie outside the space. They join the others only once they have passed alone.
    alone = {
        config: study.outcomes.get(config) or evaluator.evaluate(problem, config)
        for config in dict.fromkeys([untuned, served, *eligible])
    }
    final = yield from _rebenchmark(study, {config: trial.cost for config, trial in alone.items()}, eligible)
    latest = alone | final
    # Only then: a crash or a timeout may be the machine's fault, and the entry may be its owner's only copy.
    if incumbent and latest[incumbent.config].status is Status.WRONG_ANSWER:
        withdraw(incumbent)
        reload()

    passed = [study.store.record(problem, config, outcome) for config, outcome in final.items() if outcome.ok]
    passed.sort(key=lambda record: record.outcome.cost)
    best = next((record for record in passed if record.config in study.candidates or record.config in eligible), None)
    if best is None:
        raise SearchError(_why_no_winner(study))
    entry = passed[0] if passed[0].outcome.cost < best.outcome.cost else best
    failed = sum(not outcome.ok for outcome in study.outcomes.values())
    return SearchResult(best, entry, stored, latest[untuned].us, len(study.outcomes), failed)


def _rebenchmark(
    study: ProblemStudy, others: dict[BaseConfig, float], eligible: Sequence[BaseConfig]
) -> Generator[Pause, None, dict[BaseConfig, Outcome]]:
    """Times the finalists together, and again while failures or a lucky leader bring further configs within reach."""
    final: dict[BaseConfig, Outcome] = {}
    while True:
        finalists = study.passed()[:FASTEST_FINALISTS] + study.fastest_of_each_tiling()[:TILING_FINALISTS]
        times = {config: study.outcomes[config].cost for config in finalists} | others
        times |= {config: final[config].cost for config in times if config in final}
        lead = min((times[config] for config in (*finalists, *eligible)), default=math.inf)
        batch = [config for config, us in times.items() if us <= MAX_BEHIND * lead and us < math.inf]
        if final.keys() >= set(batch):
            return final
        # The GPU's clock differs between timings, so only times of the same one can be ranked.
        batch += [config for config, outcome in final.items() if outcome.ok and config not in batch]
        if study.evaluator.is_asynchronous:
            study.evaluator.queue_rebenchmark(study.problem, batch)
            yield ()
        final |= zip(batch, study.evaluator.rebenchmark(study.problem, batch), strict=True)
        for config in batch:
            if not final[config].ok:
                study.add(config, final[config])


def _why_no_winner(study: ProblemStudy) -> str:
    statuses = Counter(outcome.status.value for outcome in study.outcomes.values())
    counts = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
    first = next(iter(study.outcomes.values())).detail
    return f"No config passed for {study.problem} ({counts}); the first said: {first}"
