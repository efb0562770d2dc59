"""Checks and times a card's stored winners again, and keeps its tables true to what it finds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from blocktune.configs.lookup import reload
from blocktune.configs.records import MEASURED, PREDICTED, Damaged, Outcome, Record, Status
from blocktune.configs.table_file import (
    audit_table,
    drop_damaged,
    publish,
    read_table,
    table_path,
    table_paths,
    withdraw,
)
from blocktune.kernels.errors import InputError, StoreError
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.versions import current_versions
from blocktune.kernels.vllm_gemm.config import KERNELS, VllmConfig
from blocktune.results.store.trials import append_trial, standing, stored_trials, subject_of
from blocktune.spaces.space import Space
from blocktune.tuner.evaluators.base import Evaluator
from blocktune.tuner.options import SearchOptions
from blocktune.tuner.search import require_tunable, run_search
from blocktune.tuner.serving import ServingKernel
from blocktune.tuner.study import Progress

# A large shape's time can be a fifth off, so a winner has slowed only if it is slow each time.
CONFIRMATIONS = 2


class Verdict(StrEnum):
    OK = "ok"
    COMPILED = "compiled"  # and no more is known, with no GPU
    SLOWER = "slower"
    BROKEN = "broken"
    UNCHECKED = "unchecked"


@dataclass
class Finding:
    table: Path
    problem: Problem | None  # None if it cannot be read
    entry: Record | None  # None if it is damaged
    verdict: Verdict
    detail: str = ""
    us: float | None = None  # as timed now, and never a prediction
    renewed: bool = False
    withdrawn: bool = False
    retuned: Record | None = None

    @property
    def failed(self) -> bool:
        return self.verdict in (Verdict.SLOWER, Verdict.BROKEN)


def stored_gpus(config_type: type[Config]) -> tuple[list[Gpu], list[Finding]]:
    """The cards that have tables, and the tables that do not even say whose they are."""
    cards: dict[Path, Gpu] = {}
    unreadable = []
    for path in table_paths("*", config_type):
        try:
            if path.parent not in cards:
                cards[path.parent] = audit_table(path, config_type)[0]
        except StoreError as error:
            unreadable.append(Finding(path, None, None, Verdict.BROKEN, str(error)))
    return list(cards.values()), [finding for finding in unreadable if finding.table.parent not in cards]


class Verification:
    """Of the evaluator's card. `threshold` is the share by which a time may have grown. `kernel` is the engines'."""

    def __init__(self, evaluator: Evaluator, threshold: float, kernel: ServingKernel | None = None) -> None:
        self._evaluator, self._threshold, self._kernel = evaluator, threshold, kernel
        self._config_type = VllmConfig if kernel else Config
        self._versions = kernel.versions if kernel else current_versions()
        self._timing = evaluator.source == MEASURED
        self.findings = list(self._stored())
        self.pending = [(f, f.entry) for f in self.findings if f.entry and not f.detail]

    def run(self, progress: Progress | None = None) -> None:
        """Whatever ends it, the entries that have passed are renewed."""
        for _, entry in self.pending:
            self._evaluator.expect(entry.problem, entry.config)
        try:
            for finding, entry in self.pending:
                self._settle(finding, entry, self._evaluator.evaluate(entry.problem, entry.config))
                if progress:
                    progress.tried(entry.problem, 1, 1, finding.us)
                    progress.finished()
            # After all the others, so that whatever slowed the card has had time to pass.
            for _ in range(CONFIRMATIONS):
                for finding, entry in self.pending:
                    if finding.verdict is Verdict.SLOWER:
                        self._settle(finding, entry, self._evaluator.race(entry.problem, [entry.config])[0])
        finally:
            self._renew()

    def mendable(self) -> list[Problem]:
        """A prediction cannot stand in for an entry that may have been measured."""
        failed = [f for f in self.findings if f.failed and (self._timing or (f.entry and f.entry.source == PREDICTED))]
        return list(dict.fromkeys(f.problem for f in failed if f.problem and not self._why_untunable(f.problem)))

    def retune(self, progress: Progress | None = None) -> None:
        problems = self.mendable()
        winners: dict[Problem | None, Record] = {}
        try:
            for tuned in run_search(
                problems, SearchOptions(Space.create(), kernel=self._kernel), self._evaluator, progress
            ):
                winners[tuned.best.problem] = tuned.best
        finally:
            for finding in self.findings:
                finding.retuned = winners.get(finding.problem) if finding.failed else None
            for table in {finding.table for finding in self.findings if finding.retuned and not finding.entry}:
                drop_damaged(table, filter(None, winners), self._config_type)
            reload()

    def _stored(self) -> Iterator[Finding]:
        folder = table_path(self._evaluator.gpu, "any", self._config_type).parent
        for path in sorted(folder.glob("*.yaml")):
            try:
                entries = audit_table(path, self._config_type)[1]
            except StoreError as error:
                yield Finding(path, None, None, Verdict.BROKEN, str(error))
                continue
            for entry in entries:
                if isinstance(entry, Damaged):
                    detail = f"Entry {entry.number} of {path}: {entry.reason}"
                    yield Finding(path, entry.problem, None, Verdict.BROKEN, detail)
                else:
                    yield Finding(path, entry.problem, entry, Verdict.UNCHECKED, self._why_uncheckable(entry))

    def _why_uncheckable(self, entry: Record) -> str:
        if self._kernel and isinstance(entry.config, VllmConfig) and entry.config.kernel != self._kernel.name:
            return f"It is for {KERNELS[entry.config.kernel]}, and {KERNELS[self._kernel.name]} is the one here."
        return self._why_untunable(entry.problem)

    def _why_untunable(self, problem: Problem) -> str:
        try:
            require_tunable(problem, self._evaluator.gpu)
        except InputError as error:
            return str(error)
        return ""

    def _settle(self, finding: Finding, entry: Record, outcome: Outcome) -> None:
        # The interpreter runs the portable kernel in place of the specialized one, and so cannot convict it.
        ran = self._timing or entry.config.pipeline != "specialized"
        if not outcome.ok:
            finding.verdict, finding.us, finding.detail = Verdict.BROKEN, None, f"{outcome.status}: {outcome.detail}"
            # As in a search, only then: any other failure may be the machine's fault.
            if outcome.status is Status.WRONG_ANSWER and ran and self._still_stored([finding]):
                withdraw(entry)
                finding.withdrawn = True
        elif self._timing:
            finding.us = min(outcome.cost, finding.us or outcome.cost)
            slower = entry.source == MEASURED and finding.us > (1 + self._threshold) * entry.outcome.cost
            finding.verdict = Verdict.SLOWER if slower else Verdict.OK
        else:
            finding.verdict = Verdict.COMPILED
        if ran:
            self._remember(replace(entry, source=self._evaluator.source, outcome=outcome, versions=self._versions))

    def _remember(self, trial: Record) -> None:
        """A search or an import must know of a failure, and of its end. A lone pass would only hide older trials."""
        earlier = standing(stored_trials(trial.problem, trial.gpu, self._config_type))
        if not trial.outcome.ok or any(subject_of(old) == subject_of(trial) and not old.outcome.ok for old in earlier):
            append_trial(trial)

    def _renew(self) -> None:
        """An entry that is not stale keeps its time, or small losses would add up unseen."""
        passed = [
            (finding, entry)
            for finding, entry in self.pending
            if entry.versions != self._versions
            and (finding.verdict is Verdict.OK or (finding.verdict, entry.source) == (Verdict.COMPILED, PREDICTED))
        ]
        stored = self._still_stored([finding for finding, _ in passed])
        passed = [(finding, entry) for finding, entry in passed if entry in stored]
        publish(*(self._renewed(finding, entry) for finding, entry in passed))
        for finding, _ in passed:
            finding.renewed = True
        reload()

    def _still_stored(self, findings: Sequence[Finding]) -> set[Record]:
        """A search may have stored other winners meanwhile."""
        tables = {finding.table for finding in findings}
        stored = {entry for table in tables for entry in read_table(table, self._config_type)}
        return stored & {finding.entry for finding in findings}

    def _renewed(self, finding: Finding, entry: Record) -> Record:
        """A predicted entry has raced no other config, so it stays predicted even once it has been timed."""
        outcome = Outcome(Status.OK, finding.us) if entry.source == MEASURED else entry.outcome
        return replace(entry, outcome=outcome, versions=self._versions)


def unmended(findings: Sequence[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.failed and not finding.retuned]
