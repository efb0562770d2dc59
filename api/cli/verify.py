"""`blocktune verify`."""

import json
import math
from collections import Counter
from collections.abc import Generator
from contextlib import closing
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from blocktune.cli.display import note, print_table, search_progress
from blocktune.cli.options import Json
from blocktune.configs.paths import home
from blocktune.configs.records import MEASURED, PREDICTED, Record
from blocktune.kernels.errors import InputError
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.vllm_gemm.config import TARGET, VllmConfig

if TYPE_CHECKING:
    from blocktune.tuner.evaluators.base import Evaluator
    from blocktune.tuner.verify import Finding
    from blocktune.tuner.workers.pool import WorkerPool


def verify(
    threshold: Annotated[float, Option(metavar="PERCENT", help="How much slower a winner may have become.")] = 10,
    retune: Annotated[bool, Option("--retune", help="Tune those that broke or slowed again.")] = False,
    gpu: Annotated[
        str | None, Option(help="A device name or an alias. Default: this machine's, or with no GPU every stored one.")
    ] = None,
    target: Annotated[str | None, Option(help="vllm: only the winners on the kernel of vLLM and SGLang.")] = None,
    as_json: Json = False,
) -> None:
    """Check and time the stored winners again, after an upgrade. Exits with 1 if any broke or slowed.

    Example: blocktune verify --threshold 15 --retune
    """
    from blocktune.configs.table_file import table_paths
    from blocktune.tuner.serving import ServingKernel
    from blocktune.tuner.verify import Verification, unmended

    if not 0 <= threshold < math.inf:
        raise InputError(f"threshold is {threshold:g}, expected a percentage from 0 up, such as 10.")
    findings: list[Finding] = []
    timed, gpus = False, set()
    targets = [None, TARGET] if target is None and table_paths("*", VllmConfig) else [target]
    try:
        with closing(_judges(gpu, targets, findings)) as evaluators:
            for workers, evaluator, for_engines in evaluators:
                kernel = ServingKernel.found_by(workers) if for_engines else None
                verification = Verification(evaluator, threshold / 100, kernel)
                findings += verification.findings
                timed = evaluator.source == MEASURED
                gpus.add(evaluator.gpu.name)
                if verification.findings and not timed:
                    note(
                        f"There is no {evaluator.gpu.name} here: its winners are compiled for it, and nothing is timed."
                    )
                with search_progress(len(verification.pending)) as progress:
                    verification.run(progress)
                if retune and (problems := verification.mendable()):
                    with search_progress(len(problems)) as progress:
                        verification.retune(progress)
    except BaseException:
        if findings:  # Entries may have been withdrawn or renewed already.
            _report(findings, timed, as_json)
        raise
    if not findings:
        whose = f" for {', '.join(sorted(gpus))}" if gpus else ""
        note(f"There are no winners{whose} in {home()}; blocktune search makes them.")
    _report(findings, timed, as_json)
    if left := unmended(findings):
        if any(finding.problem is None for finding in left):
            note("What cannot be read must be mended or deleted in its table.")
        if any(finding.problem for finding in left) and not (retune and timed):
            note(f"blocktune verify --retune{'' if timed else ', on that card,'} tunes the listed problems again.")
        raise Exit(1)


def _judges(
    name: str | None, targets: list[str | None], findings: list["Finding"]
) -> Generator[tuple["WorkerPool", "Evaluator", bool], None, None]:
    """Yields a evaluator for each target and GPU, and whether it is the engines'. Adds other tables to `findings`."""
    from blocktune.configs.tables import gpu_named
    from blocktune.tuner.evaluators.devices import evaluator_of
    from blocktune.tuner.verify import stored_gpus
    from blocktune.tuner.workers.pool import WorkerPool, jobs_for

    for target in targets:
        with WorkerPool(jobs_for(target)) as workers:
            local = workers.find_gpu(name)
            chosen = local if name is None else gpu_named(name)
            cards, unreadable = ([chosen], []) if chosen else stored_gpus(VllmConfig if target else Config)
            findings += unreadable
            if cards:
                yield workers, evaluator_of(workers, cards[0], local), bool(target)
        # A pool knows its binaries by problem and config, so it serves one card.
        for card in cards[1:]:
            with WorkerPool(jobs_for(target)) as workers:
                yield workers, evaluator_of(workers, card, local), bool(target)


def _report(findings: list["Finding"], timed: bool, as_json: bool) -> None:
    from blocktune.tuner.verify import Verdict

    counts = Counter(finding.verdict.value for finding in findings)
    if as_json:
        totals = {verdict.value: counts[verdict] for verdict in Verdict}
        print(json.dumps({"timed": timed, "counts": totals, "entries": list(map(_fields, findings))}, indent=2))
        return
    if listed := [finding for finding in findings if finding.failed or finding.verdict is Verdict.UNCHECKED]:
        headers = "problem", "card", "verdict", "stored µs", "now µs", "what happened"
        print_table(headers, map(_cells, listed), left=(0, 1, 2, 5))
    if findings:
        verdicts = ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())
        print(f"Winners: {verdicts}. Renewed: {sum(f.renewed for f in findings)}.{' Nothing was timed.' * (not timed)}")
    if guesses := sum(f.entry.source == PREDICTED for f in findings if f.entry and not f.retuned):
        note(f"Predicted winners among them: {guesses}. They stay so until blocktune search has run on their card.")


def _cells(finding: "Finding") -> list[str]:
    entry, retuned = finding.entry, finding.retuned
    slowdown = entry and finding.us and f"{finding.us / entry.outcome.cost - 1:.0%} slower"
    events = [(finding.detail or slowdown or "not reached").rstrip("."), *["withdrawn"] * finding.withdrawn]
    if retuned:
        events.append(f"tuned again: {retuned.config}, {retuned.outcome.us:.1f} µs {retuned.source}")
    stored = f"{entry.outcome.us:.1f}" if entry and entry.source == MEASURED else "-"
    card = entry.gpu.name if entry else finding.table.parent.name
    now = f"{finding.us:.1f}" if finding.us else "-"
    target = f" (--target {TARGET})" * finding.table.is_relative_to(home(VllmConfig))
    return [f"{finding.problem or '-'}{target}", card, finding.verdict.value, stored, now, "; ".join(events)]


def _fields(finding: "Finding") -> dict[str, Any]:
    def described(record: Record | None) -> dict[str, Any] | None:
        left_out = ("problem", "status", "detail")
        return {name: value for name, value in record.as_dict().items() if name not in left_out} if record else None

    return {
        "table": str(finding.table),
        "problem": finding.problem and finding.problem.as_dict(),
        "stored": described(finding.entry),
        **{name: getattr(finding, name) for name in ("verdict", "detail", "us", "renewed", "withdrawn")},
        "retuned": described(finding.retuned),
    }
