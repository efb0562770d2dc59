"""The `verify` command, which checks the stored winners again and prints those that broke or slowed."""

import json
import math
from collections import Counter
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from blocktune._problems import find_operation
from blocktune.cli import flags
from blocktune.cli.display import note, print_table, print_wrapped, search_progress
from blocktune.configs.paths import home, stored_operations
from blocktune.configs.records import MEASURED, PREDICTED, Record
from blocktune.configs.table_file import table_paths
from blocktune.configs.tables import gpu_named
from blocktune.kernels.errors import InputError
from blocktune.kernels.vllm_experts.op import ENGINE_OPERATIONS
from blocktune.tuner.workers.pool import WorkerPool

if TYPE_CHECKING:
    from blocktune.tuner.verify import Finding


def verify(
    threshold: Annotated[float, Option(metavar="PERCENT", help="How much slower a winner may have become.")] = 10,
    retune: Annotated[bool, Option("--retune", help="Tune those that broke or slowed again.")] = False,
    gpu: Annotated[
        str | None, Option(help="A device name or an alias. Default: this machine's, or with no GPU every stored one.")
    ] = None,
    target: Annotated[str | None, Option(help="vllm: only the winners on the kernels of vLLM and SGLang.")] = None,
    op: Annotated[str | None, Option(metavar="FILE.py:NAME", help="Only the winners of this operation.")] = None,
    as_json: flags.Json = False,
) -> None:
    """Check and time the stored winners again, after an upgrade. Exits with 1 if any broke or slowed.

    Example: blocktune verify --threshold 15 --retune
    """
    from blocktune.tuner.evaluators.devices import evaluator_of
    from blocktune.tuner.verify import Verification, stored_gpus

    if not 0 <= threshold < math.inf:
        raise InputError(f"threshold is {threshold:g}, expected a percentage from 0 up, such as 10.")
    named = [find_operation(op, target)] if op or target else stored_operations()
    operations = ENGINE_OPERATIONS if target else named
    findings: list[Finding] = []
    with WorkerPool() as workers:
        local = workers.find_gpu(gpu)
        chosen = local if gpu is None else gpu_named(gpu)
        timed = bool(local and chosen and chosen.name == local.name)
        try:
            for operation in filter(table_paths, operations):
                gpus, unreadable = ([chosen], []) if chosen else stored_gpus(operation)
                findings += unreadable
                for each in gpus:
                    verification = Verification(evaluator_of(workers, each, local), threshold / 100, operation)
                    findings += verification.findings
                    if verification.pending and not timed:
                        note(f"There is no {each.name} here: its winners are compiled for it, and nothing is timed.")
                    with search_progress(len(verification.pending)) as progress:
                        verification.run(progress)
                    if retune and (problems := verification.retunable()):
                        with search_progress(len(problems)) as progress:
                            verification.retune(progress)
        except BaseException:
            if findings:  # Entries may have been withdrawn or renewed already.
                _report(findings, timed, as_json)
            raise
    if not findings:
        note(f"There are no winners{f' for {chosen.name}' if chosen else ''} in {home()}; blocktune search makes them.")
    _report(findings, timed, as_json)
    if left := [finding for finding in findings if finding.failed and not finding.retuned]:
        if any(finding.problem is None for finding in left):
            note("What cannot be read must be repaired or deleted in its table.")
        if any(finding.problem for finding in left) and not (retune and timed):
            note(f"blocktune verify --retune{'' if timed else ', on that GPU,'} tunes the listed problems again.")
        raise Exit(1)


def _report(findings: list["Finding"], timed: bool, as_json: bool) -> None:
    from blocktune.tuner.verify import Verdict

    counts = Counter(finding.verdict.value for finding in findings)
    if as_json:
        totals = {verdict.value: counts[verdict] for verdict in Verdict}
        print(json.dumps({"timed": timed, "counts": totals, "entries": list(map(_fields, findings))}, indent=2))
        return
    if listed := [finding for finding in findings if finding.failed or finding.verdict is Verdict.UNCHECKED]:
        print_table(("problem", "gpu", "verdict", "stored µs", "now µs"), map(_cells, listed), left=(0, 1, 2))
    if findings:
        verdicts = ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())
        renewed = sum(finding.renewed for finding in findings)
        print_wrapped(f"Winners: {verdicts}. Renewed: {renewed}.{' Nothing was timed.' * (not timed)}")
    if predicted := sum(f.entry.source == PREDICTED for f in findings if f.entry and not f.retuned):
        note(f"Predicted winners among them: {predicted}. They stay so until blocktune search has run on their GPU.")


def _cells(finding: "Finding") -> list[str]:
    entry, retuned = finding.entry, finding.retuned
    slowdown = entry and finding.us and f"{finding.us / entry.outcome.cost - 1:.0%} slower"
    events = [(finding.detail or slowdown or "not reached").rstrip(".") + "; withdrawn" * finding.withdrawn]
    if retuned:
        us = retuned.outcome.us
        events += ["tuned again" + (f", {us:.1f} µs {retuned.source}:" if us else ":"), str(retuned.config)]
    stored = f"{entry.outcome.us:.1f}" if entry and entry.source == MEASURED else "-"
    gpu = entry.gpu.name if entry else finding.table.parent.name
    now = f"{finding.us:.1f}" if finding.us else "-"
    target = " (--target vllm)" * (finding.op in ENGINE_OPERATIONS)
    return [f"{finding.problem or '-'}{target}", gpu, finding.verdict.value, stored, now, *events]


def _fields(finding: "Finding") -> dict[str, Any]:
    def described(record: Record | None) -> dict[str, Any] | None:
        left_out = ("op", "problem", "status", "detail")
        return {name: value for name, value in record.as_dict().items() if name not in left_out} if record else None

    return {
        "table": str(finding.table),
        "op": finding.op.name,
        "problem": finding.problem and finding.problem.as_dict(),
        "stored": described(finding.entry),
        **{name: getattr(finding, name) for name in ("verdict", "detail", "us", "renewed", "withdrawn")},
        "retuned": described(finding.retuned),
    }
