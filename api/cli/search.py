"""The `search` command, which tunes problems and prints the best config of each."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from blocktune._problems import find_operation
from blocktune._search import opened_search
from blocktune.cli import flags
from blocktune.cli.display import note, print_table, search_progress
from blocktune.configs.paths import home
from blocktune.configs.records import PREDICTED, Status
from blocktune.kernels.base_types import BaseProblem
from blocktune.kernels.errors import InputError
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.vllm_gemm.base import VllmOperation
from blocktune.kernels.vllm_gemm.op import VLLM_GEMM
from blocktune.spaces.workloads.presets import TASKS

if TYPE_CHECKING:
    from blocktune.tuner.evaluators.base import Evaluator
    from blocktune.tuner.evaluators.multi_gpu import Device
    from blocktune.tuner.finalists import SearchResult
    from blocktune.tuner.options import SearchOptions

INTERRUPTED = 130


@flags.with_problem_flags
def search(
    shapes: flags.Shapes = None,
    files: flags.ShapeFiles = None,
    model: flags.Model = None,
    tp: flags.TensorParallel = None,
    experts: flags.Experts = None,
    ep: flags.ExpertParallel = None,
    m: flags.Tokens = None,
    form: flags.Form = None,
    dtype: flags.DtypeOfShapes = None,
    task: Annotated[str | None, Option(help=f"Tune for a leaderboard task: {', '.join(TASKS)}.")] = None,
    space: flags.SpaceFile = None,
    trials: flags.Trials = None,
    tier: Annotated[str | None, Option(help="Try a spread of the legal points: ci, daily or weekly.")] = None,
    check_only: Annotated[bool, Option("--check-only", help="Check a tier's configs, and store nothing.")] = False,
    time: Annotated[str | None, Option(metavar="60s", help="A limit for the whole search.")] = None,
    sampler: flags.Sampler = None,
    seed: flags.Seed = 0,
    gpu: flags.GpuName = None,
    devices: Annotated[str | None, Option(metavar="0,1", help="Share the shapes among these GPUs, or all.")] = None,
    ray: Annotated[str | None, Option(metavar="ADDRESS", help="Share them among a Ray cluster's GPUs.")] = None,
    target: Annotated[str | None, Option(help="vllm: tune the kernels of vLLM and SGLang in place of ours.")] = None,
    op: flags.Op = None,
    fields: flags.Fields = None,
    **settings: Any,
) -> None:
    """Tune shapes, expert layers or a model, and store the best config of each. A rerun resumes.

    Example: blocktune search --shape 1024,1536,7168 --dtype fp8
    """
    if check_only and (devices is not None or ray is not None):
        raise InputError("--check-only runs on one GPU, expected no --devices or --ray.")
    operation, sources = find_operation(op, target), [*(shapes or ()), *(files or ())]
    if fields if operation in (GEMM, VLLM_GEMM) else sources:
        raise InputError("--shape and --shapes are for a GEMM, and --problem is for any other --op.")
    request = {"dtype": dtype, "task": task, "model": model, "experts": experts, **settings}
    request |= {"tp": tp, "ep": ep, "m": m, "form": form}
    given = {"trials": trials, "time": time, "seed": seed, "tier": tier, "sampler": sampler}
    results: list[SearchResult] = []
    with opened_search(operation, fields or sources, request, space, gpu, devices, ray, **given) as opened:
        batches, found = opened
        if check_only:
            _check(batches, found[0].evaluator)
            return
        try:
            for problems, options in batches:
                if isinstance(tuned := options.space.op, VllmOperation):
                    note(f"Tuning {tuned.kernel_name(tuned.versions())}.")
                tune_with_progress(problems, options, found, results)
        finally:
            if results:
                _print_results(results)
            if results and isinstance(operation, VllmOperation):
                note("blocktune export --format vllm -o FOLDER, or --format sglang, writes the engine's files.")


def tune_with_progress(
    problems: Sequence[BaseProblem],
    options: "SearchOptions",
    evaluators: "Evaluator | Sequence[Device]",
    results: list["SearchResult"],
) -> None:
    """Runs the search under a progress bar. It appends to `results` as it goes, so an error loses none of them."""
    from blocktune.tuner.search import run_search

    models = len({device.evaluator.gpu for device in evaluators}) if isinstance(evaluators, Sequence) else 1
    try:
        with search_progress(len(problems) * models) as progress:
            for tuned in run_search(problems, options, evaluators, progress):
                results.append(tuned)
    except KeyboardInterrupt:
        note("Interrupted. The trials so far are stored, and the same command resumes.")
        raise Exit(INTERRUPTED) from None


def _print_results(results: Sequence["SearchResult"]) -> None:
    def cells(tuned: "SearchResult") -> list[str]:
        trials = f"{tuned.trials} ({tuned.failed} failed)" if tuned.failed else str(tuned.trials)
        values = (tuned.best.outcome.us, "{:.1f}"), (tuned.tflops, "{:.1f}"), (tuned.gb_per_s, "{:.0f}")
        texts = ["-" if value is None else form.format(value) for value, form in (*values, (tuned.speedup, "{:.2f}x"))]
        return [str(tuned.best.problem), *texts, trials, tuned.best.source, str(tuned.best.config)]

    headers = "problem and best config", "µs", "TFLOP/s", "GB/s", "vs untuned", "trials", "source"
    for gpu in dict.fromkeys(tuned.best.gpu for tuned in results):
        print_table(headers, (cells(tuned) for tuned in results if tuned.best.gpu == gpu), left=(0, 6))
        if results[0].best.source == PREDICTED:
            note(f"There is no {gpu.name} here: configs are compiled for it, and times are predicted.")
        for tuned in results:
            if tuned.best.gpu == gpu and tuned.entry != tuned.best:
                note(f"{tuned.entry.problem} keeps {tuned.entry.config}, which is faster than any config tried.")
        note(f"Stored for {gpu.name} in {home()}.")


def _check(batches: Sequence[tuple[Sequence[BaseProblem], "SearchOptions"]], evaluator: "Evaluator") -> None:
    from blocktune.tuner.search import run_check

    counts: Counter[Status] = Counter()
    for problem, config, outcome in (found for batch in batches for found in run_check(*batch, evaluator)):
        counts[outcome.status] += 1
        if not outcome.ok:
            print(f"{outcome.status}: {problem} with {config}: {outcome.detail}", flush=True)
    print(f"{counts.total()} configs: {', '.join(f'{count} {status}' for status, count in counts.most_common())}")
    if evaluator.source == PREDICTED:
        note(f"There is no {evaluator.gpu.name} here: configs were compiled, and portable ones ran in the interpreter.")
    # A config that does not fit the chip is not a wrong one.
    if set(counts) - {Status.OK, Status.INVALID}:
        raise Exit(1)
