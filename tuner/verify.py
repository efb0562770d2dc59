"""Checks and times a card's stored winners again, and keeps its tables true to what it finds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from blocktune.configs.lookup import reload
from blocktune.configs.paths import folder_name, home
from blocktune.configs.records import MEASURED, PREDICTED, Outcome, Record, Status
from blocktune.configs.table_file import (
    Damaged,
    audit_table,
    drop_entries,
    publish,
    read_table,
    table_paths,
    withdraw,
)
from blocktune.kernels.base_types import BaseProblem
from blocktune.kernels.errors import InputError, StoreError
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.operation import Operation
from blocktune.results.store.trials import append_trial, latest_trials, stored_trials
from blocktune.spaces.space import Space
from blocktune.tuner.evaluators.base import Evaluator
from blocktune.tuner.options import Progress, SearchOptions
from blocktune.tuner.search import run_search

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
    op: Operation
    table: Path
    problem: BaseProblem | None  # None if it cannot be read
    entry: Record | None  # None if it is damaged
    verdict: Verdict
    detail: str = ""
    us: float | None = None  # as timed now, and never a prediction
    renewed: bool = False
    withdrawn: bool = False
    retuned: Record | None = None

    @property
    def is_unmended(self) -> bool:
        return self.failed and not self.retuned

    @property
    def failed(self) -> bool:
        return self.verdict in (Verdict.SLOWER, Verdict.BROKEN)


def stored_gpus(op: Operation) -> tuple[list[Gpu], list[Finding]]:
    """The cards that have tables, and the tables that do not even say whose they are."""
    cards: dict[Path, Gpu] = {}
    unreadable = []
    for path in table_paths(op):
        try:
            if path.parent not in cards:
                cards[path.parent] = audit_table(path, op)[0]
        except StoreError as error:
            unreadable.append(Finding(op, path, None, None, Verdict.BROKEN, str(error)))
    return list(cards.values()), [finding for finding in unreadable if finding.table.parent not in cards]


class Verification:
    """Verifies one operation's winners on the evaluator's GPU. `threshold` is the share by which a time may grow."""

    def __init__(self, evaluator: Evaluator, threshold: float, op: Operation) -> None:
        self._evaluator, self._threshold, self._op, self._versions = evaluator, threshold, op, op.versions()
        self._timing = evaluator.source == MEASURED
        self.findings = list(self._stored())
        self.pending = [(f, f.entry) for f in self.findings if f.entry and not f.detail]

    def run(self, progress: Progress | None = None) -> None:
        """Whatever ends it, the entries that have passed are renewed."""
        for _, entry in self.pending:
            self._evaluator.precompile(entry.problem, entry.config)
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
                        self._settle(finding, entry, self._evaluator.rebenchmark(entry.problem, [entry.config])[0])
        finally:
            self._renew()

    def mendable(self) -> list[BaseProblem]:
        """A prediction cannot stand in for an entry that may have been measured."""
        failed = [f for f in self.findings if f.failed and (self._timing or (f.entry and f.entry.source == PREDICTED))]
        return list(dict.fromkeys(f.problem for f in failed if f.problem and not self._why_untunable(f.problem)))

    def retune(self, progress: Progress | None = None) -> None:
        problems = self.mendable()
        winners: dict[BaseProblem | None, Record] = {}
        try:
            for tuned in run_search(problems, SearchOptions(Space(self._op)), self._evaluator, progress):
                winners[tuned.best.problem] = tuned.best
        finally:
            for finding in self.findings:
                finding.retuned = winners.get(finding.problem) if finding.failed else None
            for table in {finding.table for finding in self.findings if finding.retuned and not finding.entry}:
                drop_entries(table, self._op, lambda entry: isinstance(entry, Damaged) and entry.problem in winners)
            reload()

    def _stored(self) -> Iterator[Finding]:
        folder = home(self._op) / "configs" / folder_name(self._evaluator.gpu.name)
        for path in sorted(folder.glob("*.yaml")):
            try:
                entries = audit_table(path, self._op)[1]
            except StoreError as error:
                yield Finding(self._op, path, None, None, Verdict.BROKEN, str(error))
                continue
            for entry in entries:
                if isinstance(entry, Damaged):
                    detail = f"Entry {entry.number} of {path}: {entry.reason}"
                    yield Finding(self._op, path, entry.problem, None, Verdict.BROKEN, detail)
                else:
                    yield Finding(self._op, path, entry.problem, entry, Verdict.UNCHECKED, self._why_uncheckable(entry))

    def _why_uncheckable(self, entry: Record) -> str:
        return self._op.why_unverifiable(entry.versions) or self._why_untunable(entry.problem)

    def _why_untunable(self, problem: BaseProblem) -> str:
        try:
            self._op.require_tunable(problem, self._evaluator.gpu)
        except InputError as error:
            return str(error)
        return ""

    def _settle(self, finding: Finding, entry: Record, outcome: Outcome) -> None:
        if not outcome.ok:
            finding.verdict, finding.us, finding.detail = Verdict.BROKEN, None, f"{outcome.status}: {outcome.detail}"
            # As in a search, only then: any other failure may be the machine's fault.
            if outcome.status is Status.WRONG_ANSWER and self._still_stored([finding]):
                withdraw(entry)
                finding.withdrawn = True
        elif self._timing:
            finding.us = min(outcome.cost, finding.us or outcome.cost)
            slower = entry.source == MEASURED and finding.us > (1 + self._threshold) * entry.outcome.cost
            finding.verdict = Verdict.SLOWER if slower else Verdict.OK
        else:
            finding.verdict = Verdict.COMPILED
        self._remember(replace(entry, source=self._evaluator.source, outcome=outcome, versions=self._versions))

    def _remember(self, trial: Record) -> None:
        """A search or an import must know of a failure, and of its end. A lone pass would only hide older trials."""
        earlier = latest_trials(stored_trials(trial.problem, trial.gpu))
        if not trial.outcome.ok or any(old.subject == trial.subject and not old.outcome.ok for old in earlier):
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
        stored = {entry for table in tables for entry in read_table(table, self._op)}
        return stored & {finding.entry for finding in findings}

    def _renewed(self, finding: Finding, entry: Record) -> Record:
        """A predicted entry has raced no other config, so it stays predicted even once it has been timed."""
        outcome = Outcome(Status.OK, finding.us) if entry.source == MEASURED else entry.outcome
        return replace(entry, outcome=outcome, versions=self._versions)
