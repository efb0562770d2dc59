"""Checks and times a GPU's stored winners again, and updates its tables with what it finds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from blocktune.configs.lookup import reload
from blocktune.configs.paths import folder_name, home
from blocktune.configs.records import MEASURED, PREDICTED, Outcome, Record, Status
from blocktune.configs.table_file import Damaged, audit_table, drop_entries, publish, read_table, table_paths, withdraw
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
    COMPILED = "compiled"  # With no GPU, nothing more can be checked.
    SLOWER = "slower"
    BROKEN = "broken"
    UNCHECKED = "unchecked"


@dataclass
class Finding:
    """What was found about one entry of a table, or about a table that cannot be read."""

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
    def failed(self) -> bool:
        return self.verdict in (Verdict.SLOWER, Verdict.BROKEN)


def stored_gpus(op: Operation) -> tuple[list[Gpu], list[Finding]]:
    """Returns the GPUs that have tables, and a finding for each table whose GPU cannot be read."""
    gpus: dict[Path, Gpu] = {}
    unreadable = []
    for path in table_paths(op):
        try:
            if path.parent not in gpus:
                gpus[path.parent] = audit_table(path, op)[0]
        except StoreError as error:
            unreadable.append(Finding(op, path, None, None, Verdict.BROKEN, str(error)))
    return list(gpus.values()), [finding for finding in unreadable if finding.table.parent not in gpus]


class Verification:
    """Verifies one operation's winners on the evaluator's GPU. `threshold` is the share by which a time may grow."""

    def __init__(self, evaluator: Evaluator, threshold: float, op: Operation) -> None:
        self._evaluator, self._threshold, self._op, self._versions = evaluator, threshold, op, op.versions()
        self._timing = evaluator.source == MEASURED
        self.findings = list(self._stored())
        self.pending = [(f, f.entry) for f in self.findings if f.entry and not f.detail]

    def run(self, progress: Progress | None = None) -> None:
        """Evaluates the pending entries. Those that have passed are renewed even if an error ends the run."""
        for _, entry in self.pending:
            self._evaluator.precompile(entry.problem, entry.config)
        try:
            for finding, entry in self.pending:
                self._record_outcome(finding, entry, self._evaluator.evaluate(entry.problem, entry.config))
                if progress:
                    progress.tried(entry.problem, 1, 1, finding.us)
                    progress.finished()
            # After all the others, so that whatever slowed the GPU has had time to pass.
            for _ in range(CONFIRMATIONS):
                for finding, entry in self.pending:
                    if finding.verdict is Verdict.SLOWER:
                        self._record_outcome(
                            finding, entry, self._evaluator.rebenchmark(entry.problem, [entry.config])[0]
                        )
        finally:
            self._renew()

    def retunable(self) -> list[BaseProblem]:
        """Lists the failed problems to tune again. A prediction must not replace an entry that may be measured."""
        failed = [f for f in self.findings if f.failed and (self._timing or (f.entry and f.entry.source == PREDICTED))]
        return list(dict.fromkeys(f.problem for f in failed if f.problem and not self._why_untunable(f.problem)))

    def retune(self, progress: Progress | None = None) -> None:
        problems = self.retunable()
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
                    detail = self._op.why_unverifiable(entry.versions) or self._why_untunable(entry.problem)
                    yield Finding(self._op, path, entry.problem, entry, Verdict.UNCHECKED, detail)

    def _why_untunable(self, problem: BaseProblem) -> str:
        try:
            self._op.require_tunable(problem, self._evaluator.gpu)
        except InputError as error:
            return str(error)
        return ""

    def _record_outcome(self, finding: Finding, entry: Record, outcome: Outcome) -> None:
        if not outcome.ok:
            finding.verdict, finding.us, finding.detail = Verdict.BROKEN, None, f"{outcome.status}: {outcome.detail}"
            # As in a search, only a wrong answer withdraws an entry. Other failures may be the machine's fault.
            if outcome.status is Status.WRONG_ANSWER and self._still_stored([finding]):
                withdraw(entry)
                finding.withdrawn = True
        elif self._timing:
            finding.us = min(outcome.cost, finding.us or outcome.cost)
            slower = entry.source == MEASURED and finding.us > (1 + self._threshold) * entry.outcome.cost
            finding.verdict = Verdict.SLOWER if slower else Verdict.OK
        else:
            finding.verdict = Verdict.COMPILED
        self._store_trial(replace(entry, source=self._evaluator.source, outcome=outcome, versions=self._versions))

    def _store_trial(self, trial: Record) -> None:
        """Stores a failure, or the pass that follows one. Any other pass would only hide older trials."""
        earlier = latest_trials(stored_trials(trial.problem, trial.gpu))
        if not trial.outcome.ok or any(old.subject == trial.subject and not old.outcome.ok for old in earlier):
            append_trial(trial)

    def _renew(self) -> None:
        """Updates the stale entries that passed. A current one keeps its time, or small slowdowns would go unseen."""
        passed = [
            (finding, entry)
            for finding, entry in self.pending
            if entry.versions != self._versions
            and (finding.verdict is Verdict.OK or (finding.verdict, entry.source) == (Verdict.COMPILED, PREDICTED))
        ]
        stored = self._still_stored([finding for finding, _ in passed])
        passed = [(finding, entry) for finding, entry in passed if entry in stored]
        # A predicted entry was never compared with other configs on a GPU, so it stays predicted even once timed.
        entries = (replace(e, outcome=Outcome(Status.OK, f.us)) if e.source == MEASURED else e for f, e in passed)
        publish(*(replace(entry, versions=self._versions) for entry in entries))
        for finding, _ in passed:
            finding.renewed = True
        reload()

    def _still_stored(self, findings: Sequence[Finding]) -> set[Record]:
        """Returns those of the findings' entries that no search has replaced meanwhile."""
        tables = {finding.table for finding in findings}
        stored = {entry for table in tables for entry in read_table(table, self._op)}
        return stored & {finding.entry for finding in findings}
