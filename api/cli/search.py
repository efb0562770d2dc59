"""`blocktune search`."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from blocktune.cli.display import note, print_table, search_progress
from blocktune.cli.options import (
    DTYPE_HELP,
    GpuName,
    Model,
    Sampler,
    Seed,
    ShapeFiles,
    Shapes,
    SpaceFile,
    TensorParallel,
    Tokens,
    Trials,
    with_problem_flags,
)
from blocktune.configs.records import PREDICTED, Status
from blocktune.kernels.errors import InputError
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.vllm_gemm.config import KERNELS
from blocktune.spaces.space import Space
from blocktune.spaces.workloads.presets import TASKS
from blocktune.spaces.workloads.request import requested_problems

if TYPE_CHECKING:
    from blocktune.tuner.evaluators.base import Evaluator
    from blocktune.tuner.evaluators.multi_gpu import Device
    from blocktune.tuner.finalists import SearchResult
    from blocktune.tuner.options import SearchOptions

INTERRUPTED = 130


@with_problem_flags
def search(
    shapes: Shapes = None,
    files: ShapeFiles = None,
    model: Model = None,
    tp: TensorParallel = None,
    m: Tokens = None,
    dtype: Annotated[str | None, Option(help=f"{DTYPE_HELP} Default: the file's or model's, or fp8.")] = None,
    task: Annotated[str | None, Option(help=f"Tune for a leaderboard task: {', '.join(TASKS)}.")] = None,
    space: SpaceFile = None,
    trials: Trials = None,
    tier: Annotated[str | None, Option(help="Try a spread of the legal points: ci, daily or weekly.")] = None,
    check_only: Annotated[bool, Option("--check-only", help="Check a tier's configs, and store nothing.")] = False,
    time: Annotated[str | None, Option(metavar="60s", help="A limit for the whole search.")] = None,
    sampler: Sampler = "guided",
    seed: Seed = 0,
    gpu: GpuName = None,
    devices: Annotated[str | None, Option(metavar="0,1", help="Share the shapes among these cards, or all.")] = None,
    ray: Annotated[str | None, Option(metavar="ADDRESS", help="Share them among a Ray cluster's cards.")] = None,
    target: Annotated[str | None, Option(help="vllm: tune the kernel of vLLM and SGLang in place of ours.")] = None,
    **settings: Any,
) -> None:
    """Tune shapes, and store the best config of each. A rerun resumes.

    Example: blocktune search --shape 1024,1536,7168 --dtype fp8
    """
    from blocktune.tuner.workers.pool import WorkerPool, jobs_for

    if check_only and (target or devices is not None or ray is not None):
        raise InputError("--check-only is for our own kernels on one card, expected no --target, --devices or --ray.")
    sources = [*(shapes or ()), *(files or ())]
    chosen_space = Space.create(space)
    settings |= {"model": model, "tp": tp, "m": m, "for_engine": bool(target)}
    problems = chosen_space.problems(requested_problems(sources, dtype, task, **settings))
    with WorkerPool(jobs_for(target)) as workers:
        # Imported only now, while the workers import torch.
        from blocktune.tuner.evaluators.devices import chosen_devices, evaluator_for
        from blocktune.tuner.options import SearchOptions, for_target, parse_seconds

        options = SearchOptions(chosen_space, trials, parse_seconds(time), seed, tier, sampler=sampler)
        if check_only:
            check(problems, options, evaluator_for(workers, gpu, chosen_space, problems[0].kind))
            return
        with chosen_devices(workers, chosen_space, problems[0].kind, gpu, devices, ray) as cards:
            if target:
                problems, options = for_target(problems, options, workers, cards[0].evaluator.gpu)
            if options.kernel:
                note(f"Tuning {KERNELS[options.kernel.name]}.")
            results: list[SearchResult] = []
            try:
                tune_with_progress(problems, options, cards, results)
            finally:
                if results:
                    _print_results(results)
                    if target:
                        note("blocktune export --format vllm -o FOLDER, or --format sglang, writes the engine's files.")


def tune_with_progress(
    problems: Sequence[Problem],
    options: "SearchOptions",
    evaluators: "Evaluator | Sequence[Device]",
    results: list["SearchResult"],
) -> None:
    """Adds to `results` as it goes, so that the caller has them whatever ends the search."""
    from blocktune.tuner.search import run_search

    models = len({card.evaluator.gpu for card in evaluators}) if isinstance(evaluators, Sequence) else 1
    try:
        with search_progress(len(problems) * models) as progress:
            for tuned in run_search(problems, options, evaluators, progress):
                results.append(tuned)
    except KeyboardInterrupt:
        note("Interrupted. The trials so far are stored, and the same command resumes.")
        raise Exit(INTERRUPTED) from None


def _print_results(results: Sequence["SearchResult"]) -> None:
    from blocktune.configs.paths import home
    from blocktune.configs.records import PREDICTED

    def cells(tuned: "SearchResult") -> list[str]:
        speedup = "-" if tuned.speedup is None else f"{tuned.speedup:.2f}x"
        trials = f"{tuned.trials} ({tuned.failed} failed)" if tuned.failed else str(tuned.trials)
        figures = f"{tuned.best.outcome.us:.1f}", f"{tuned.tflops:.1f}", f"{tuned.gb_per_s:.0f}"
        return [str(tuned.best.problem), str(tuned.best.config), *figures, speedup, trials, tuned.best.source]

    headers = "problem", "best config", "µs", "TFLOP/s", "GB/s", "vs untuned", "trials", "source"
    for gpu in dict.fromkeys(tuned.best.gpu for tuned in results):
        print_table(headers, (cells(tuned) for tuned in results if tuned.best.gpu == gpu), left=(0, 1, 7))
        if results[0].best.source == PREDICTED:
            note(f"There is no {gpu.name} here: configs are compiled for it, and times are predicted.")
        for tuned in results:
            if tuned.best.gpu == gpu and tuned.entry != tuned.best:
                note(f"{tuned.entry.problem} keeps {tuned.entry.config}, which is faster than any config tried.")
        note(f"Stored for {gpu.name} in {home()}.")


def check(problems: Sequence[Problem], options: "SearchOptions", evaluator: "Evaluator") -> None:
    from blocktune.tuner.check import run_check

    counts: Counter[Status] = Counter()
    for problem, config, outcome in run_check(problems, options, evaluator):
        counts[outcome.status] += 1
        if not outcome.ok:
            print(f"{outcome.status}: {problem} with {config}: {outcome.detail}", flush=True)
    print(f"{counts.total()} configs: {', '.join(f'{count} {status}' for status, count in counts.most_common())}")
    if evaluator.source == PREDICTED:
        note(f"There is no {evaluator.gpu.name} here: configs were compiled, and portable ones ran in the interpreter.")
    # A config that does not fit the chip is not a wrong one.
    if set(counts) - {Status.OK, Status.INVALID}:
        raise Exit(1)
